from support import row
from support.runs import AGAINST, remember, weakened


def test_a_waiver_or_a_rename_lets_a_removal_through(project):
    remember(project.ledger(row("a"))).ledger(row("b"))
    assert len(weakened(project)) == 1
    project.config("waivers: [{rule: weakened, source: ledger, id: a, reason: gone, until: 2999-01-01}]").ok(
        *AGAINST, "--strict"
    )
    project.config("renamed: [{source: ledger, from: a, to: b}]").ok(*AGAINST)


def test_a_rename_names_its_new_group_where_that_is_ambiguous(project):
    remember(project.ledger(row("old"))).ledger(row("new", domain="e"), row("new", domain="f"))
    assert "add `to_group:`" in project.config("renamed: [{source: ledger, from: old, to: new}]").refused(*AGAINST)
    project.config("renamed: [{source: ledger, from: old, to: new, to_group: f}]").ok(*AGAINST)
