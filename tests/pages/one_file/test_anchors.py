"""Each item has anchors of its own."""

from support import row
from support.one_file import Document, words


def anchors(project):
    return {tag["id"]: words(tag) for tag in Document(project).page.select(".ps-items [id]")}


def test_ids_that_differ_only_by_case_each_have_their_own(project):
    assert anchors(project.ledger(row("Same"), row("same"))) == {
        "ledger/d/Same": "Same",
        "Same": "Same",
        "ledger/d/same": "same",
        "same": "same",
    }


def test_an_id_in_two_groups_leads_to_a_choice_and_keeps_its_full_anchor(project):
    assert "ledger/d/a" in anchors(project.ledger(row("a")))
    project.ledger(row("a", domain="e"), row("a"))
    assert set(anchors(project)) == {"ledger/d/a", "ledger/e/a"}
    choice = Document(project).page.find(id="a")
    assert {link["href"] for link in choice.select("a")} == {"#ledger/d/a", "#ledger/e/a"}


def test_no_id_takes_the_anchor_of_a_section_or_of_another_item(project):
    found = anchors(project.ledger(row("-/summary"), row("a"), row("ledger/d/a"), row("b", domain="d/c"), row("c/b")))
    assert (found["ledger/d/a"], found["ledger/d/ledger/d/a"]) == ("a", "ledger/d/a")
    assert (found["ledger/d%2Fc/b"], found["ledger/d/c/b"]) == ("b", "c/b")
    assert "-/summary" not in found
