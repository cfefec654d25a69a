import pytest

from support import row, task
from support.findings import RULES, waiver


@pytest.mark.parametrize(("level", "plain", "strict"), [("error", 1, 1), ("warning", 0, 1), ("off", 0, 0)])
def test_a_level_changes_the_exit_code_and_not_the_verdict(project, level, plain, strict):
    project.ledger(row(level="fail")).config(f"rules: {{failed: {level}}}")
    assert (project.run(*RULES).code, project.run(*RULES, "--strict").code) == (plain, strict)
    assert project.verdicts() == {"a": "failed"}


def test_generated_pages_have_the_findings_from_data_and_no_others(project):
    project.plan(task("a", "done", {"kind": "recorded-note", "source": "gone.py"})).write(
        "README.md", "<!-- proofsite: assert plan a verified -->"
    )
    config = {"commit_pages": "all", "sources": {"plan": {"kind": "plan", "path": "site_data/plan.json"}}}
    config["rules"] = {"evidence-missing": "error"}
    project.config(config | waiver(source="plan", until="2020-01-01")).ok("generate")
    assert project.rule_counts().keys() == {"over-claim", "assertion", "evidence-missing", "waiver-unused"}
    assert [
        line for line in project.read("docs_src/report/-/findings/index.md").splitlines() if line.startswith("## ")
    ] == ["## over-claim"]
