import json

import pytest

from support import broken_links, row
from support.runs import rebuild, weakened

TWO_SUITES = "sources: {daily: {kind: ledger, path: daily.tsv}, full: {kind: ledger, path: full.tsv, optional: true}}\n"


def test_a_timeline_follows_an_id_through_moves_and_a_chain_of_renames(project, monkeypatch):
    def on(day, *rows):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", str(1767225600 + 86400 * (day - 1)))
        return rebuild(project.ledger(row("steady"), *rows))

    on(1, row("a", "none"))
    on(2, row("a"))
    on(3, row("a", domain="e"))
    project.config("renamed: [{source: ledger, from: a, to: b}]")
    on(4, row("b", domain="e"))
    project.config("renamed: [{source: ledger, from: a, to: b}, {source: ledger, from: b, to: c}]")
    history = on(5, row("c", "id_drop", domain="e"))
    assert [trail["id"] for trail in history["trails"]] == ["c"]
    page = project.text("report/ledger/e/c/")
    for part in (
        "verified since 2026-01-02",
        "(none) → ✓ verified (id)",
        "moved from d",
        "renamed from a",
        "(id_drop)renamed from b",
    ):
        assert part in page
    for old, way in (("d/a", "../../e/c/"), ("e/a", "../c/"), ("e/b", "../c/")):
        assert project.page(f"report/ledger/{old}/").select_one("[http-equiv]")["content"] == f"0; url={way}"
    assert "Verified went from 1 of 2 to 2 of 2 over 5 runs." in project.text("report/ledger/")
    assert broken_links(project.path / "site") == set()


@pytest.mark.parametrize(
    ("is_kept", "notice", "figures"),
    [
        (True, "full has no results in this run. These are from its last run, of", "1 of 2 ids are verified"),
        (False, "Its source is optional, and was absent. Its last verdict, on", "1 of 2 were verified"),
    ],
)
def test_an_absent_suite_is_no_removal_and_is_still_held_to_its_last_run(project, is_kept, notice, figures):
    project.config(TWO_SUITES).ledger(row("a"), name="daily.tsv")
    rebuild(project.ledger(row("slow"), row("bad", "fail"), name="full.tsv"))
    (project.path / "full.tsv").unlink()
    project.ok("check", "--only", "rules", "--against", "site", "--only-new")
    if not is_kept:
        report = json.loads(project.read("site/report/report.json"))
        project.write("site/report/report.json", {key: report[key] for key in report.keys() - {"kept"}})
    for _ in range(2):
        history = rebuild(project)
    assert not any(trail.get("steps") for trail in history["trails"])
    assert notice in project.text("report/full/d/slow/")
    assert figures in project.text("report/full/")
    project.ledger(row("slow"), row("bad", "fail"), name="full.tsv").ok(
        "check", "--only", "rules", "--against", "site", "--only-new"
    )
    project.write("old.json", project.read("site/report/report.json")).ledger(
        row("slow", "none"), row("bad", "fail"), name="full.tsv"
    )
    assert len(weakened(project)) == 1
