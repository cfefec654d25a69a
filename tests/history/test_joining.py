from support import row
from support.runs import rebuild

RENAMED = "renamed: [{source: ledger, from: a, to: b}]"


def steps(project, *runs):
    """The steps of the one timeline, after some runs and then one with the entry."""
    for rows in runs:
        rebuild(project.ledger(row("steady"), *rows))
    (trail,) = rebuild(project.config(RENAMED))["trails"]
    verdicts = [
        (step.get("before", {}).get("verdict"), step.get("after", {}).get("verdict")) for step in trail["steps"]
    ]
    return [(step["run"], *pair, step.get("former_id")) for step, pair in zip(trail["steps"], verdicts, strict=True)]


def test_an_entry_that_comes_late_makes_one_rename_of_a_removal_and_an_addition(project):
    assert steps(project, [row("a", "none")], [row("a")], [row("b")], [row("b", "fail")]) == [
        (1, "unverified", "verified", None),
        (2, "verified", "verified", "a"),
        (3, "verified", "failed", None),
    ]
    assert project.page("report/ledger/d/a/").select_one("[http-equiv]")["content"] == "0; url=../b/"
    assert "Removed" not in project.text("report/-/changes/")


def test_a_time_under_neither_name_stays_in_the_timeline(project):
    assert steps(project, [row("a")], [], [row("b")]) == [(1, "verified", None, None), (2, None, "verified", "a")]


def test_an_id_that_was_merged_into_an_older_one_is_not_removed(project):
    assert steps(project, [row("a", "fail"), row("b")], [row("b")]) == [(1, "failed", "verified", "a")]
