"""Mappings for the files of well-known runners and trackers that are in no recognised format."""

from collections.abc import Callable, Sequence
from importlib import resources
from typing import NamedTuple

from proofsite.files.tree import Tree
from proofsite.starter.proposal import Proposal
from proofsite.starter.record_sets import objects_in_list
from proofsite.starter.signs import jq_words


class _Runner(NamedTuple):
    """A runner's filter defines `tests` and `broke`, which a part that all share puts together."""

    name: str
    filter: str
    # The keys at the top of its files.
    keys: set[str]
    passed: str
    failed: Sequence[str]
    not_run: Sequence[str]
    environment: str = ""
    file_pattern: str = ""


class _Tracker(NamedTuple):
    name: str
    filter: str
    # The keys that lead to its list of issues, where that is not the whole file, and how to tell one of them.
    path: Sequence[str]
    is_issue: Callable[[dict[str, Tree]], bool]
    group: str = ""


_EXPECTED = "expected failure"
# fmt: off
_RUNNERS = (
    _Runner("Jest or Vitest", "jest", {"testResults", "numTotalTests"}, "passed", ["failed"],
            ["pending", "skipped", "todo", "disabled", _EXPECTED]),
    _Runner("Mocha", "mocha", {"stats", "passes", "pending", "failures"}, "passed", ["failed"], ["pending"]),
    _Runner("Mochawesome", "mochawesome", {"stats", "results", "meta"}, "passed", ["failed"], ["pending", "skipped"]),
    _Runner("Playwright", "playwright", {"config", "suites", "errors"}, "passed", ["failed"], ["skipped", _EXPECTED],
            environment="project"),
    _Runner("pytest-json-report", "pytest", {"exitcode", "summary", "tests"}, "passed", ["failed", "error"],
            ["skipped", "xfailed", "xpassed", "not run"]),
    _Runner("RSpec", "rspec", {"examples", "summary_line"}, "passed", ["failed"], ["pending"]),
    _Runner("xUnit.net", "xunit", {"assemblies"}, "Pass", ["Fail"], ["Skip", "NotRun"]),
    _Runner("TestNG", "testng", {"testng-results"}, "PASS", ["FAIL"], ["SKIP"]),
    _Runner("Allure", "allure", {"uuid", "name", "labels", "start"}, "passed", ["failed", "broken"],
            ["skipped", "unknown"], file_pattern="*-result"),
)
_TRACKERS = (
    _Tracker("Jira", "jira", ["issues"], lambda issue: "key" in issue and _has(issue, "fields", "status"), "type"),
    _Tracker("Azure DevOps", "azure", ["value"], lambda issue: _has(issue, "fields", "System.State"), "type"),
    _Tracker("Linear", "linear", ["data", "issues", "nodes"],
             lambda issue: "identifier" in issue and _has(issue, "state", "name")),
    _Tracker("GitHub", "github", [], lambda issue: issue.keys() >= {"number", "title", "state"}),
)
# fmt: on


def recipe_for(tree: Tree) -> Proposal | None:
    """Return the mapping for a tree that a well-known runner or tracker wrote."""
    for runner in _RUNNERS:
        if isinstance(tree, dict) and tree.keys() >= runner.keys:
            return _for_runner(runner)
    for tracker in _TRACKERS:
        issues = objects_in_list(tree) or objects_in_list(_at(tree, tracker.path))
        if issues and tracker.is_issue(issues[0]):
            return _for_tracker(tracker)
    return None


def _for_runner(runner: _Runner) -> Proposal:
    run = _filter("run").replace("@FAILURES@", jq_words(runner.failed)).replace("@PASS@", jq_words([runner.passed]))
    return Proposal(
        kind="tests",
        origin=f"results from {runner.name}",
        records=f"{_filter(runner.filter)}\n{run}",
        id=("name",),
        group="suite",
        status="status",
        environment=runner.environment,
        known_words={
            "verified": [runner.passed],
            "unverified": [*runner.not_run, "passed in a broken run"],
            "failed": [*runner.failed, "broken run"],
        },
        file_pattern=runner.file_pattern,
        is_sure=True,
    )


def _for_tracker(tracker: _Tracker) -> Proposal:
    return Proposal(
        kind="plan",
        origin=f"issues from {tracker.name}",
        records=_filter(tracker.filter),
        id=("key",),
        group=tracker.group,
        title="title",
        status="status",
        is_sure=True,
    )


def _filter(name: str) -> str:
    path = resources.files("proofsite_templates").joinpath(f"starters/filters/{name}.jq")
    return path.read_text(encoding="utf-8").strip()


def _at(tree: Tree, keys: Sequence[str]) -> Tree:
    for key in keys:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def _has(tree: Tree, *keys: str) -> bool:
    return _at(tree, keys) is not None
