import time

import pytest

from proofsite.formats.hidden_pairs import HiddenPairs


def shown(text):
    return HiddenPairs({"owner", "reviewedby", "cost.total", "strasse", ""}).shown(text).replace("(hidden)", "#")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("owner=Jo Smith", "owner=#"),
        ("owner=Jo Smith, shared=p\nmore", "owner=#, shared=p\nmore"),
        ("owner=Jo Smith\r\nmore", "owner=#\r\nmore"),
        ("owner=a@x,b@x", "owner=#"),
        ("owner = x", "owner = #"),
        ("owner=x owner=y", "owner=# owner=#"),
        ("owner=Basic dXNlcg== x", "owner=#"),
        ("https://example.com/x?owner=x&page=2", "https://example.com/x?owner=#&page=2"),
        ("next=%2Fx%3Fowner%3Dx", "next=%2Fx%3Fowner%3D#"),
        ("owner=https://example.com/?a=1&id=x b=2", "owner=# b=2"),
        ('meta="owner=x" a="b"', 'meta="owner=#" a="b"'),
        ("a=1|owner=x|b=2", "a=1|owner=#|b=2"),
        ("test_a[owner=x]", "test_a[owner=#]"),
        ("run --owner=x --fast=1", "run --owner=# --fast=1"),
        ("run --owner x", "run --owner #"),
        ("java -Downer=x", "java -Downer=#"),
        ("OWNER: x", "OWNER: #"),
        ("**Owner**: x", "**Owner**: #"),
        ("owner:\n  - x\n  - y\nmore", "owner:\n  #\nmore"),
        ('{"owner": "x", "team": "y"}', '{"owner": #, "team": "y"}'),
        (r"{\"owner\": \"x\"}", r"{\"owner\": #}"),
        (r"'one\nowner=x'", r"'one\nowner=#'"),
        ('"owner": {\n"a": "}",\n"b": ["x"]\n}\nmore', '"owner": #\nmore'),
        ('owner="Jo \\" a=b\nSmith" was asked', "owner=# was asked"),
        ('owner="Jo" <jo@x>', "owner=#"),
        ("owner='O'Brien'", "owner=#"),
        ('owner="Jo a=b\nSmith', "owner=#"),
        ("assert owner == 'x'", "assert owner == #"),
        (":owner => x", ":owner => #"),
        ("<owner>x</owner>", "<owner>#"),
        ("Reviewed By: x", "Reviewed By: #"),
        ("reviewed-by=x reviewedBy=y REVIEWED_BY=z", "reviewed-by=# reviewedBy=# REVIEWED_BY=#"),
        ("a.owner=x owner.name=y user[owner]=z", "a.owner=# owner.name=#owner]=#"),
        ('owner=x, Reviewed by: "Jo a=b"', "owner=#, Reviewed by: #"),
        ("cost.1.total=9", "cost.1.total=#"),
        ("Maße=1 Straße=x b=2", "Maße=1 Straße=# b=2"),
    ],
)
def test_a_pair_is_hidden_however_it_is_written(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize(
    "text", ["the owner knows", "downer=x owners=y", "src/owner.py:12", "test_owner::one", "total=9", "owner=", "a = b"]
)
def test_other_text_is_kept(text):
    assert shown(text) == text


@pytest.mark.parametrize(
    ("start", "piece"),
    [
        *(("", piece) for piece in ("owner", "owner.", "owner ", "owner=", "owner=x a=b ", 'owner="', "owner=[", "ß")),
        *(("owner=x", piece) for piece in (" ", ",", "a", " a", "-", ' "', ",-")),
        *(("owner", piece) for piece in (" ", "'", "[", "=")),
        ("owner:", "\n "),
    ],
)
def test_the_time_is_linear(start, piece):
    started = time.process_time()
    shown(start + piece * 100_000)
    assert time.process_time() - started < 5


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Owner — Jo", "Owner — #"),
        ("It locks (owner – Jo)", "It locks (owner – #)"),
        ("**Owner** - Jo", "**Owner** - #"),
        ("owner -> Jo", "owner -> #"),
        ("a\n- **Owner** Jo\nb", "a\n- **Owner** #\nb"),
        ("_Owner._ Jo", "_Owner._ #"),
        ("<b>Owner</b> Jo", "<b>Owner</b> #"),
        ("<b>Owner</b>: Jo", "<b>Owner</b>: #"),
        ("**Owner** shall sign", "**Owner** shall sign"),
        ("The **owner** signs", "The **owner** signs"),
        ("owner-only doors", "owner-only doors"),
    ],
)
def test_a_label_needs_no_colon(text, expected):
    assert shown(text) == expected
