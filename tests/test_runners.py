"""Real test runners, with their own exit codes as the oracle. All but pytest are replayed from `tests/runners/`."""

import json
import os
import re
import sys
from pathlib import Path

import pytest

from support import PROOFSITE, REPOSITORY, task
from support.all_runners import RUNNERS
from support.cucumber_runners import CUCUMBER_NO_TRACE
from support.runners import CAPTURED, PYTEST, WAYS, scenarios_of

ALL = [(name, scenario) for name, runner in RUNNERS.items() for scenario in scenarios_of(runner)]
# The runner fails, and its file is just like one of a run that passed.
NO_TRACE = {("node", "teardown"), ("jest-defaults", "load"), ("vitest", "unhandled"), ("pytest-tap", "teardown")}
NO_TRACE |= CUCUMBER_NO_TRACE
# The file is an empty list. That fails the check, and says nothing of any gate.
NO_RESULTS = {("pytest-bdd", "load")}
# What fails is a test of its own, which the gate does not name.
FAILS_ELSEWHERE = {("ctest", "teardown")}
# The runner exits with 0, and its file shows the failure.
FAILS_QUIETLY = {("nunit2", "teardown")}
NOT_ALL_PASSED = ("skip", "todo", "disabled", "expected-failure")


def exit_code(name, scenario):
    return json.loads((CAPTURED / name / "run.json").read_bytes())["exits"][scenario]


def planned(project, name):
    """Two tasks on the gate that goes wrong. Typed proof would keep one green if nothing reached it."""
    gate, results = [RUNNERS[name].gate], RUNNERS[name].results
    project.config(f"sources: {{plan: {{kind: plan, path: site_data/plan.json}}, t: {{kind: tests, path: {results}}}}}")
    return project.plan(task("bare", test_names=gate), task("typed", "done", "hermetic-green", test_names=gate))


def replay(name, scenario):
    """A command that writes what the runner wrote, and ends as it did."""
    runner = RUNNERS[name]
    code, file = exit_code(name, scenario), CAPTURED / name / runner.captured(scenario)
    ending = f"exit {code}" if code >= 0 else f"kill -{-code} $$"
    return [
        "sh",
        "-c",
        f'ulimit -c 0; mkdir -p results; [ ! -f "$0" ] || cp "$0" {runner.results}; {ending}',
        str(file),
    ]


def judged(project):
    """What the project comes to, in the words of the manual's table."""
    result = project.run("check", "--only", "rules", "--format", "json")
    if result.code == 2:
        return "no file" if "no file matches" in result.err else "cut off"
    if result.code == 0:
        return "passes"
    rules = {finding["rule"] for finding in json.loads(result.out)["findings"]}
    return "broken" if "broken-run" in rules else "failed"


def assert_agrees_with_the_runner(project, name, scenario, code):
    outcome = judged(project)
    if (name, scenario) in FAILS_QUIETLY:
        code = 1
    assert (outcome == "passes") == (code == 0), outcome
    if outcome in ("no file", "cut off"):
        return
    verdicts = project.verdicts("plan")
    if code == 0:
        assert (verdicts["bare"] == "verified") == (scenario not in NOT_ALL_PASSED)
    elif (name, scenario) not in FAILS_ELSEWHERE:
        assert "verified" not in verdicts.values()


@pytest.mark.parametrize(("name", "scenario"), ALL)
def test_under_run_the_check_passes_only_if_the_runner_did(project, name, scenario):
    # The file of a good run is still there, as on a developer's machine or a CI runner that keeps its folder.
    planned(project, name).ok("run", *replay(name, "pass"))
    project.run("run", *replay(name, scenario))
    assert_agrees_with_the_runner(project, name, scenario, exit_code(name, scenario))


@pytest.mark.parametrize(("name", "scenario"), ALL)
def test_without_run_that_holds_wherever_the_file_has_a_trace(project, name, scenario):
    planned(project, name).spawn(*replay(name, scenario))
    if (name, scenario) in NO_TRACE:
        assert exit_code(name, scenario) > 0
        assert judged(project) == "passes"
        assert not any(
            mark in project.read(RUNNERS[name].results) for mark in ("<failure", "<error", 's="1" errors', "fail 1")
        )
    elif (name, scenario) in NO_RESULTS:
        assert (judged(project), project.items("t")) == ("failed", {})
    else:
        assert_agrees_with_the_runner(project, name, scenario, exit_code(name, scenario))


@pytest.mark.parametrize("scenario", scenarios_of(PYTEST))
def test_the_pytest_that_is_installed(project, scenario, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    planned(project, "pytest").ok("run", *replay("pytest", "pass"))
    code = PYTEST.run(project, scenario, *PROOFSITE, "run", "--")
    assert (code == 0) == (exit_code("pytest", scenario) == 0)
    assert_agrees_with_the_runner(project, "pytest", scenario, code)


def test_the_table_in_the_manual_is_what_the_files_come_to(project):
    manual = (REPOSITORY / "docs_src/runners.md").read_text(encoding="utf-8")
    rows = []
    for name in RUNNERS:
        cells = []
        for scenario in [way for way in WAYS if way not in ("pass", "skip")]:
            (project.path / RUNNERS[name].results).unlink(missing_ok=True)
            planned(project, name).spawn(*replay(name, scenario))
            cells.append(judged(project).replace("passes", "**unseen**"))
        rows.append(f"| {' | '.join(cells)} |")
    table = manual.partition("## What the files show")[2]
    assert re.findall(r"^\| [^|]+ (\|.*)", table, re.MULTILINE)[1:] == rows
