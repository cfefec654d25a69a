import json

import pytest

from proofsite.history.report_parts import in_parts
from support import row


def write_in_parts(project, report):
    for ending, content in in_parts(json.dumps(report).encode(), 200):
        project.write(f"old.json{ending}", content)
    return project


def test_a_report_says_format_2_whole_or_in_parts(project):
    report = project.ledger(row()).export()
    assert report["format"] == json.loads(write_in_parts(project, report).read("old.json"))["format"] == 2
    assert "Weakened (1)" in project.ledger(row(level="none")).ok("diff", "old.json").out


@pytest.mark.parametrize("later", [{"format": 3, "items": "other"}, {"format": 3, "parts": ["a", "b"]}])
def test_a_later_format_is_refused_whatever_its_shape(project, later):
    message = "it has format 3, and this proofsite reads up to format 2; upgrade"
    assert message in project.ledger(row()).write("old.json", later).refused("diff", "old.json")
    assert message in write_in_parts(project, later).refused("diff", "old.json")


def test_no_format_comes_before_the_first(project):
    project.write("old.json", project.ledger(row()).export() | {"format": 0})
    assert "not a whole proofsite report" in project.refused("diff", "old.json")
