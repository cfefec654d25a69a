import pytest

from proofsite.pages import id_map
from support import row


def cells_of(project):
    project.ok("build")
    return [
        (cell["class"][0], cell["title"], cell["href"])
        for cell in project.page("report/ledger/").select(".ps-map span a")
    ]


def test_each_id_has_a_cell(project):
    project.ledger(row("b10", "fail"), row('"><i>', "none"), row("b2", domain="e"), row("b9", camera="no"))
    assert [(style, title) for style, title, _ in cells_of(project)] == [
        ("ps-unverified", '"><i>: unverified'),
        ("ps-excluded", "b9: excluded"),
        ("ps-failed", "b10: failed"),
        ("ps-verified", "b2: verified"),
    ]


@pytest.mark.parametrize("most_blocks", [0, 200])
def test_a_cell_for_several_ids_is_their_worst(project, monkeypatch, most_blocks):
    monkeypatch.setattr(id_map, "MOST_CELLS", 3)
    monkeypatch.setattr(id_map, "MOST_BLOCKS", most_blocks)
    levels = ["id", "feed", "id", "id", "id", "id", "fail"]
    project.ledger(*[row(f"e{number}", level) for number, level in enumerate(levels)])
    assert cells_of(project) == [
        ("ps-partial", "e1: partial, the worst of 3 from e0 on", "d/e1/"),
        ("ps-verified", "e3: verified, the worst of 3 from e3 on", "d/e3/"),
        ("ps-failed", "e6: failed", "d/e6/"),
    ]
    assert "A cell stands for up to 3 ids" in project.text("report/ledger/")
