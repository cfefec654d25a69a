import json
from xml.etree import ElementTree

import pytest

from support import Folder, row, task
from support.findings import RULES


def test_every_format_reports_drift_and_findings(project):
    project.ledger(row(level="fail")).plan(task())
    results = {form: project.run("check", "--format", form) for form in ("json", "github", "junit", "markdown")}
    assert {result.code for result in results.values()} == {1}
    data = json.loads(results["json"].out)
    assert (data["passed"], [each["fails"] for each in data["findings"]]) == (False, [True, False])
    assert "::error file=site_data/live.tsv,line=2,title=failed::ledger/d/a: " in results["github"].out
    assert "::warning file=site_data/plan.json,line=7,title=over-claim::" in results["github"].out
    assert len(ElementTree.fromstring(results["junit"].out).findall(".//failure")) == len(data["drift"]) + 1
    assert "### sync (7)" in results["markdown"].out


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


def test_annotations_name_files_from_the_root_of_the_repository(project):
    project.git("init")
    inner = Folder(project.path / "sub").ledger(row(level="fail"))
    assert "::error file=sub/site_data/live.tsv,line=2" in inner.run(*RULES, "--format", "github").out
