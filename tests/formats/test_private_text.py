from pathlib import Path

import pytest

from proofsite.formats.private_text import without_machine, without_secrets


@pytest.mark.verifies("P-26")
@pytest.mark.parametrize(
    "message",
    [
        "assert 'X' in environ({'SHELL': '/bin/sh', ...PLANTED'})",
        "assert {'HOME': '/h', 'LANG': 'C', 'DEPLOY': 'PLANTED'} == {}",
        "expected { CI: 'true', LANG: 'C', DEPLOY: 'PLANTED' } to be empty",
        "HOME=/h\nLANG=C\nDEPLOY=PLANTED",
        "could not reach postgres://app:PLANTED@db.example.com/x",
        "could not reach redis://:a@b:PLANTED@db.example.com",
        "git clone https://PLANTED@git.example.com/r.git",
        "GET https://example.com/a?page=2&access_token=PLANTED&b=1",
        "GET https://example.com/a?X-Amz-Signature=PLANTED",
        "401 with Authorization: Basic PLANTED",
        "{'Authorization': 'Token PLANTED'}",
        "sent Bearer PLANTED.x",
        "Cookie: a=1; session=PLANTED",
        '{"password": "two PLANTED"}',
        "AWS_SECRET_ACCESS_KEY=PLANTED",
        "Client(api_key='PLANTED')",
        "Command '['psql', '--password', 'PLANTED']' returned 1",
        "rejected ghp_PLANTEDaaaaaaaaaaaaaaaaaaaa",
        "-----BEGIN RSA PRIVATE KEY-----\nPLANTED",
        "assert C(host='h', p...='PLANTED') == C(host='h', password='x')",
        "assert 'PLANTED' is None\n +  where 'PLANTED' = <function getenv at 0x1>('DB_PASSWORD')",
        "assert 'PLANTED' == 'b'\n +  where 'PLANTED' = Config(password='PLANTED').password",
        "sent [(b'authorization', b'Basic PLANTED'), ('x-api-key', 'PLANTED2')]",
        "dial app:PLANTED@tcp(db.example.com:3306)/x",
        "dial postgres://u:a/bPLANTED@db.example.com/x",
        "Command '['curl', '-u', 'bob:PLANTED']' returned 7",
        "sent <password>PLANTED</password>",
    ],
)
def test_secrets_are_hidden(message):
    hidden = without_secrets(message)
    assert "PLANTED" not in hidden
    assert hidden[:4] == message[:4]


@pytest.mark.parametrize(
    "message",
    [
        "assert token == 'a'",
        "KeyError: 'door'",
        "expected LIMIT=3 at https://example.com/a?page=2",
        "mail a@example.com",
        "expected FPS=30 MS=3 TEMP=40",
        "GET http://localhost:4873/@scope/name",
        "a bearer token is needed",
        "Token::parse failed",
    ],
)
def test_the_rest_is_kept(message):
    assert without_secrets(message) == message


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("in /srv/app/tests/a.py", "in tests/a.py"),
        ("at (file:///home/runner/work/app/app/src/a.js:3:1)", "at (…/src/a.js:3:1)"),
        ("no /builds/team/app/data/a.csv", "no …/data/a.csv"),
        ("no '/home/jo/data.csv'", "no '…/data.csv'"),
        ("in C:\\Users\\jo\\app\\a.py", "in …/app\\a.py"),
        ("in 'C:\\\\Users\\\\jo\\\\a.py'", "in '…/a.py'"),
        ("in D:\\a\\app\\app\\a.py", "in …/a.py"),
        ("File '/mnt/ci/7/app/tests/unit/a.py'", "File '…/tests/unit/a.py'"),
        ("GET /api/v1/home/doors/3 from https://example.com/home/a/b/c/d.js", None),
    ],
)
def test_no_machines_folders_are_shown(text, shown):
    assert without_machine(text, Path("/srv/app")) == (shown or text)


def test_the_checkout_around_a_project_is_not_shown(tmp_path):
    (tmp_path / ".git").mkdir()
    assert without_machine(f"no {tmp_path}/lib/a.csv", tmp_path / "docs") == "no …/lib/a.csv"
