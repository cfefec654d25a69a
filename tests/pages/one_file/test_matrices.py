"""The trace matrix and the layer matrix."""

from support.one_file import Document, awkward, words
from support.trace import PLATFORMS, req, tagged


def cells(document, section, id):
    """The symbol of an item under each heading, in all the tables of a section."""
    found = {}
    for table in document.around(section).select(".ps-band"):
        heads = [words(head) for head in table.select("th")[2:]]
        for link in table.select(f"a[href='#{id}']"):
            found |= zip(heads, map(words, link.find_parent("tr").select("td")[2:]), strict=True)
    return found


def test_claims_stand_under_each_parent_with_their_checks_and_environments(traced):
    traced.sources(unit=PLATFORMS).reqs(req("C", "P", "Q"), req("P"), req("Q"), req("N"))
    document = Document(traced.ran(tagged("C"), on="linux").ran(tagged("C", "fail"), on="mac"))
    assert document.rows("-/trace") == [
        ["P", "✗ failed", "1 child", "✓", "✗"],
        ["C", "✗ failed", "✗ test_C", "✓", "✗"],
        ["Q", "✗ failed", "1 child", "✓", "✗"],
        ["C again", "✗ failed", "See its first row above.", "✓", "✗"],
        ["N", "○ unverified", "nothing is linked", "·", "·"],
    ]


def test_columns_that_do_not_fit_go_into_further_tables_and_none_is_lost(traced):
    document = Document(awkward(traced))
    environments = {name: symbol for name, symbol in cells(document, "-/trace", "R").items() if symbol != "·"}
    assert environments == {f"ubuntu-22.04-py3.{n}": "✗" if n == 7 else "✓" for n in range(30)}
    assert cells(document, "-/layers:flows", "fail") == {f"layer {n}": "✗" for n in range(25)}
    assert len(document.around("-/layers:flows").select("table")) == 2
