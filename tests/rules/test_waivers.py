import random

import pytest

from support import row
from support.findings import RULES, waiver
from support.growth import assert_linear
from support.shapes import report_of, with_areas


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


@pytest.mark.parametrize("key", ["group", "source"])
def test_many_waivers_take_linear_work(project, key):
    def check(size):
        names = [f"area{number}" if key == "group" else "rows" for number in range(size)]
        waivers = [{"rule": "failed", key: name, "reason": "Known", "until": "2099-01-01"} for name in names]
        with_areas(project, size, "fail", waivers=waivers).ok(*RULES)

    assert_linear(check, 40)


@pytest.mark.parametrize("seed", range(6))
def test_a_finding_has_its_first_waiver_in_force_or_else_its_last(project, seed):
    pick = random.Random(seed)
    waivers = []
    for number in range(10):
        keys = {"source": "rows", "group": f"AREA{pick.randrange(4)}", "id": f"row{pick.randrange(24)}"}
        until = pick.choice(["2025-01-01", "2025-01-01", "2099-01-01"])
        named = dict(pick.sample(list(keys.items()), pick.randint(1, 2)))
        waivers.append({"rule": "failed", "reason": str(number), "until": until, **named})
    findings = report_of(with_areas(project, 3, "fail", waivers=waivers)).findings
    failures = [finding for finding in findings if finding.rule == "failed"]
    assert len(failures) == 24
    for finding in failures:
        expected = None
        for each in waivers:
            if each.get("group", finding.group).lower() == finding.group and each.get("id", finding.id) == finding.id:
                expected = each["reason"]
                if each["until"] > "2026":
                    break
        assert (finding.waiver and finding.waiver.reason) == expected
