import pytest

from support import row
from support.findings import RULES, waiver


@pytest.mark.parametrize(
    ("keys", "today", "findings"),
    [
        ({}, "2026-05-01", [("failed", True)]),
        ({"id": None, "group": "D"}, "2026-05-01", [("failed", True)]),
        ({}, "2026-05-02", [("failed", False), ("waiver-expired", False)]),
        ({"id": "b"}, "2026-05-01", [("failed", False), ("waiver-unused", False)]),
        ({"id": "b"}, "2026-05-02", [("failed", False), ("waiver-unused", False)]),
        ({"group": "e"}, "2026-05-01", [("failed", False), ("waiver-unused", False)]),
        ({"source": "plan"}, "2026-05-01", [("failed", False), ("waiver-unused", False)]),
        ({"rule": "budget"}, "2026-05-01", [("failed", False), ("waiver-unused", False)]),
        ({"rule": "weakened"}, "2026-05-01", [("failed", False)]),
    ],
)
def test_waivers(project, keys, today, findings):
    report = project.ledger(row("a", "fail"), row("b")).config(waiver(**keys)).export("--today", today)
    assert [(finding["rule"], finding["waived"]) for finding in report["findings"]] == findings
    assert report["items"][0]["verdict"] == "failed"
    assert project.run(*RULES, "--today", today).code == (0 if findings[0][1] else 1)


def test_a_waiver_shows_on_the_page(project):
    project.ledger(row("a", "fail")).config(waiver()).ok("build", "--today", "2026-01-01")
    assert "Waived until 2026-05-01: Bug 7" in project.text("report/ledger/d/a/")


def test_an_ambiguous_id_is_never_guessed(project):
    project.ledger(row("a", "fail"), row("a", domain="e"))
    assert "ambiguous" in project.refused("show", "a")
    assert project.ok("show", "a", "--group", "E").out.startswith("a: verified")
    assert "ambiguous" in project.config(waiver()).refused()
    project.config(waiver(group="d")).ok(*RULES, "--today", "2026-01-01")


def test_an_ended_waiver_of_a_rule_that_did_not_run_is_unused(project):
    project.ledger(row()).config(waiver(rule="weakened"))
    assert len(project.findings("waiver-unused", "--today", "2026-05-02")) == 1


def test_a_waiver_of_an_unknown_source_is_refused(project):
    assert 'did you mean "ledger"?' in project.ledger(row()).config(waiver(source="legder")).refused()
