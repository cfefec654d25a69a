import sys

import pytest

from support import case, junit


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("site_data/r.xml", '\n<?xml version="1.0" encoding="utf-8"?>' + junit(case(name="déjà &#27;[0m&amp; vu"))),
        ("site_data/r.json", '[{"sceneId": "déjà & vu"}]'),
        ("site_data/r.csv", "sceneId,name\r\ndéjà & vu,x\r\n"),
    ],
    ids=["xml", "json", "csv"],
)
def test_every_syntax_is_read_in_every_encoding(project, name, text, encoding):
    assert list(project.write(name, text.encode(encoding)).items()) == ["déjà & vu"]


def test_a_stray_byte_in_captured_output_loses_no_failure(project):
    text = junit(case(), '<testcase name="b"><failure/><system-out>@</system-out></testcase>')
    project.write("site_data/junit.xml", text.encode().replace(b"@", b"\xff"))
    assert project.verdicts() == {"test_one": "verified", "b": "failed"}


def test_a_binary_file_gets_our_message_alone(project):
    project.write("site_data/r.csv", bytes(range(256)) * 4)
    said = project.spawn(sys.executable, "-m", "proofsite", "export").stderr
    assert said.count("\n") == 1
    assert "it holds NUL bytes" in said


@pytest.mark.parametrize(
    ("encoding", "saved_as", "id"),
    [
        ("cp1251", "cp1251", "Дверь"),
        ("cp1251", "utf-8", "Дверь"),
        ("cp1251", "utf-16", "Дверь"),
        ("cp932", "cp932", "扉"),
        ("utf-16le", "utf-16le", "a"),
    ],
)
@pytest.mark.parametrize("text", ["id,result\n%s,pass\n", '<?xml version="1.0"?><r><c id="%s" result="pass"/></r>'])
def test_encoding_names_the_code_page_of_files_that_are_not_unicode(project, encoding, saved_as, id, text):
    project.mapped("a.txt", (text % id).encode(saved_as), f"encoding: {encoding}")
    assert project.verdicts() == {id: "verified"}


def test_a_file_that_is_not_in_its_code_page_is_refused(project):
    assert (
        "a.csv: it is not written in cp932"
        in project.mapped("a.csv", b"id,result\n\xe9,pass\n", "encoding: cp932").refused()
    )


@pytest.mark.parametrize("name", ["russian", "base64"])
def test_an_unknown_encoding_is_refused(project, name):
    assert f'unknown encoding "{name}"' in project.mapped("a.csv", "id,result\n", f"encoding: {name}").refused()
