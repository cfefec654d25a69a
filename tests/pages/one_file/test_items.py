"""Tests, rows and scenes."""

from support import case, row
from support.one_file import Document
from support.trace import BENCH, PLATFORMS, req


def test_a_test_has_the_message_of_each_environment(traced):
    traced.sources(unit=PLATFORMS).reqs(req("R")).ran(case(name="other"), on="bsd")
    traced.ran(case(child='failure message="1 != 2"'), on="linux").ran(case(child='error message="No disk"'), on="mac")
    text = Document(traced).text("test_one")
    assert "No result on bsd." in text and "linux: 1 != 2 mac: No disk" in text


def test_only_neighbours_that_went_alike_share_a_row(project):
    project.junit(case(name="a"), case(name="b"), case(name="c", child="skipped"), case(name="d"))
    rows = [cells[:2] for cells in Document(project).rows("-/source:tests")]
    assert rows == [["a b", "✓ verified each of these 2"], ["c", "○ unverified"], ["d", "✓ verified"]]


def test_a_level_that_a_row_has_not_earned_is_not_green(project):
    document = Document(project.ledger(row("a", "id", pipeline="inject")))
    assert "○ unverified – live fire: id [1]" in document.text("a")
    assert document.around("a").select(".ps-verified") == []


def test_each_row_of_a_repeated_id_is_told(traced):
    traced.sources(bench=BENCH).reqs(req("R")).bench("M,pass,quiet", "M,fail,rattles", header="id,result,remark")
    text = Document(traced).text("M")
    assert all(part in text for part in ("✓ pass [1]", "✗ fail [1]", "remark: quiet", "remark: rattles"))
