import pytest

from support.records import RECORD


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: text.replace('"format": 1', '"format": 2, "new": 1'), ":1: a newer proofsite wrote this"),
        (lambda text: text.replace('"passed",', '"pased",'), ":2: this is no line of a record"),
        (lambda text: text.replace('"passed",', '"failed",'), ":2: this outcome does not fit"),
        (lambda text: text.replace('"claim_hash"', '"commit": "--output=x", "claim_hash"'), ":2: this is no line"),
        (lambda text: text[:-9], "this is no line of a record"),
        (lambda text: "", ": a record needs one line"),
        (lambda text: f"<<<<<<< HEAD\n{text}=======\n>>>>>>> x\n", "conflict"),
    ],
)
def test_a_damaged_record_is_refused(rig, edit, message):
    rig.recorded().write(RECORD, edit(rig.read(RECORD)))
    assert message in rig.refused().partition(RECORD)[2]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_as_an_editor_saves_it_still_holds(rig, encoding):
    rig.recorded().write(RECORD, rig.read(RECORD).replace("\n", "\r\n\r\n").encode(encoding))
    assert rig.standing() == "verified record"


def test_a_teams_own_files_in_that_folder_are_left_alone(rig):
    rig.write("proof/log.jsonl", "mine").write("proof/.gitattributes", "*.pdf binary").recorded().recorded(one="fail")
    assert rig.read("proof/.gitattributes") == "*.pdf binary\n*.record.jsonl merge=union\n"
    assert rig.read("proof/log.jsonl") == "mine"
