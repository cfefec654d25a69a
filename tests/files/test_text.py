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
