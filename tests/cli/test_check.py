from support import proof, row, task
from support.runs import AGAINST


def test_only_new_takes_the_old_findings_and_never_one_more(project):
    old = [task("a"), task("b", "done", proof("2026-01-01")), task("c", "open")]
    project.config("budgets: [{source: plan, verdict: unverified, max: 0}]").plan(*old).ledger(row(level="fail"))
    project.write("old.json", project.ok("export", "--today", "2026-01-02").out)
    only_new = (*AGAINST, "--only-new", "--today", "2030-01-01")
    assert "stale-proof" in project.ok(*only_new).out
    assert project.plan(*old, task("d", "done", "recorded-note")).run(*only_new).code == 1
    assert project.plan(*old, task("d", "open")).run(*only_new).code == 1
    assert project.plan(*old[:2]).run(*only_new).code == 1
    project.plan(*old[:2], task("c", "done", proof("2029-12-31"))).ok(*only_new)
