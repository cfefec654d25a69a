from support import row
from support.runs import rebuild

REPOSITORY = "repo_url: https://github.com/o/r\n"


def merged(project, *rows):
    commit = project.ledger(*rows).commit()
    rebuild(project)
    return commit


def test_a_change_after_commits_that_were_not_reported_names_their_range(project):
    project.config(REPOSITORY)
    merged(project, row("a", "none"), row("b"))
    last = merged(project, row("a"), row("b"))
    project.ledger(row("a", "fail")).commit()
    now = merged(project, row("a", "fail"))
    steps = [tr.td for tr in project.page("report/ledger/d/a/").select("#history + table tbody tr")]
    assert [step.a["href"].removeprefix("https://github.com/o/r/") for step in steps] == [
        f"compare/{last}...{now}",
        f"commit/{last}",
    ]
    for page in ("report/ledger/d/a/", "report/ledger/d/b/", "report/", "report/-/changes/"):
        assert project.text(page).count(f" in {last[:7]}..{now[:7]}") >= 1


def test_the_range_of_a_slow_suite_starts_at_its_own_last_run(project):
    project.config(
        "sources: {a: {kind: ledger, path: '*/live.tsv'}, slow: {kind: ledger, path: s.tsv, optional: true}}"
    )
    first = merged(project.ledger(row("x"), name="s.tsv"), row("a"))
    (project.path / "s.tsv").unlink()
    merged(project, row("a"))
    now = merged(project.ledger(row("x", "fail"), name="s.tsv"), row("a", "fail"))
    assert f"somewhere in {first[:7]}..{now[:7]}" in project.text("report/slow/d/x/")
    assert "somewhere" not in project.text("report/a/d/a/")


def test_each_step_of_a_trend_links_to_its_commit(project):
    commits = [merged(project.config(REPOSITORY), row("a", level)) for level in ("none", "id", "fail")]
    steps = project.page("report/ledger/").select(".ps-trend svg a")
    assert [step["href"] for step in steps] == [f"https://github.com/o/r/commit/{commit}" for commit in commits]
    assert steps[2].text.endswith(f"{commits[2][:7]}: 0 of 1, 1 failed")


def test_a_change_that_was_never_committed_is_not_laid_to_the_commit(project):
    commit = merged(project, row("a", "none"))
    rebuild(project.ledger(row("a")))
    for page in ("report/ledger/d/a/", "report/-/changes/"):
        assert f"{commit[:7]} with local changes" in project.text(page)
