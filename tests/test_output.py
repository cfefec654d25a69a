"""What `check` and `export` print."""

import csv
import io
import json
import sys
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from proofsite.cli import console
from proofsite.model.verdicts import Tally
from support import row, task

RULES = ("check", "--only", "rules")


def test_many_findings_stay_readable_and_the_summaries_come_last(project):
    project.plan(*(task(f"t{n}") for n in range(168))).ledger(row(level="fail"))
    lines = project.run(*RULES).out.splitlines()
    assert len(lines) < 15
    assert "over-claim: 168 warnings" in lines
    assert lines[-3:] == [
        "check FAILED: 1 error, 168 warnings",
        "ledger: 0 of 1 verified; id=0 id_drop=0 pipeline=0 feed=0 none=0 unsupported=0 fail=1",
        "plan: 0 of 168 verified, 168 declared done",
    ]
    assert project.run(*RULES, "--all").out.count("declared done, but") == 168


def test_every_format_reports_drift_and_findings(project):
    project.ledger(row(level="fail")).plan(task())
    results = {form: project.run("check", "--format", form) for form in ("json", "github", "junit", "markdown")}
    assert {result.code for result in results.values()} == {1}
    data = json.loads(results["json"].out)
    assert (data["passed"], [each["fails"] for each in data["findings"]]) == (False, [True, False])
    assert "::error file=site_data/live.tsv,line=2,title=failed::ledger/d/a: " in results["github"].out
    assert "::warning file=site_data/plan.json,line=7,title=over-claim::" in results["github"].out
    assert len(ElementTree.fromstring(results["junit"].out).findall(".//failure")) == len(data["drift"]) + 1
    assert "### sync (8)" in results["markdown"].out


@pytest.mark.parametrize("form", ["text", "github", "json", "junit", "markdown"])
def test_data_cannot_forge_a_workflow_command(project, form):
    forged = "x\n::error::forged\r::stop-commands::t ##[error]forged %0A\x1b[2J"
    project.mapped("::error::,.json", [{"id": forged, "result": "fail"}])
    out = project.run(*RULES, "--format", form).out
    commands = [line for line in out.splitlines() if line.lstrip().startswith("::")]
    assert len(commands) == (form == "github")
    assert all("%0A" not in line and line.split("::")[1].count(",") <= 2 for line in commands)
    assert "##[" not in out
    assert "\x1b" not in out


def test_no_cell_becomes_a_formula(project):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "a;=1", "plain", "two\nlines"]
    project.mapped("r.json", [{"id": name, "result": "pass", "notes": f" \t{name}"} for name in names])
    rows = list(csv.DictReader(io.StringIO(project.ok("export", "--format", "csv").out)))
    expected = ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "a;'=1", "plain", "two lines"]
    assert [each["id"] for each in rows] == [each["notes"] for each in rows] == expected


@pytest.mark.parametrize(
    ("verified", "others", "percent"),
    [(0, 0, ""), (0, 5, "0%"), (1, 999, "<1%"), (1, 2, "33%"), (999, 1, "99%"), (5, 0, "100%")],
)
def test_a_percentage_is_never_a_false_0_or_100(verified, others, percent):
    assert Tally(verified=verified, unsupported=others, excluded=7).percent == percent


def test_show_suggests_a_near_id(project):
    assert 'did you mean "burning"?' in project.ledger(row("burning")).refused("show", "burnin")
    assert "Address:    report/ledger/d/burning/" in project.ok("show", "burning").out


def test_help_has_examples_and_version_works(project):
    for command in ("init", "generate", "build", "serve", "check", "export", "show", "diff", "publish", "schema"):
        assert f"Examples:\n    proofsite {command}" in project.ok(command, "--help").out
    assert project.ok("--version").out.startswith("proofsite 0.")
    assert "needs --against" in project.refused("check", "--only-new")


@pytest.mark.parametrize(
    ("is_terminal", "expected"),
    [
        (True, "\rBuilding [###############---------------] 50/100\r\x1b[K"),
        (False, "Building: 50 of 100\n"),
    ],
)
def test_progress_is_a_bar_in_a_terminal_and_a_rare_line_in_a_log(monkeypatch, capsys, is_terminal, expected):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    clock = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(console, "time", clock)
    progress = console.ProgressBar("Building")
    progress(10, 100)
    clock.monotonic = lambda: 11
    for done in (50, 51, 100):
        progress(done, 100)
    assert capsys.readouterr().err == expected
