"""What a subsystem's page says of a task's results: one short line for each gate, sign-off and record."""

from typing import NamedTuple

from proofsite.kinds.claims.chain import Step, steps_of_gates, steps_of_records
from proofsite.kinds.claims.gates import gate_label, gates_of
from proofsite.kinds.claims.lines import when_checked
from proofsite.model.facts import Link
from proofsite.model.report import JudgedItem, Report

_MOST_FAILED = 3


class ResultLine(NamedTuple):
    """How one check of a task went, and when."""

    step: Step
    when: str
    # The first few of its tests that failed, and whether there are more.
    failed: list[JudgedItem]
    has_more: bool = False


def result_lines(report: Report, task: JudgedItem) -> list[ResultLine]:
    """Return a line for each of a task's gates that has results, and then for its sign-off and other records."""
    lines = [_of_gate(report, gate, step) for gate, step in steps_of_gates(task)]
    for step in steps_of_records(task):
        day = step.origins[0].day
        lines.append(ResultLine(step, str(day or ""), []))
    return lines


def unanswered_gates(task: JudgedItem) -> list[str]:
    """Return the names of a task's gates that have no result."""
    return [gate_label(gate) for gate in gates_of(task) if not gate.targets.has_results]


def _of_gate(report: Report, gate: Link, step: Step) -> ResultLine:
    worst = [report.by_key[key] for key in gate.targets.items[: _MOST_FAILED + 1]]
    failed = [test for test in worst if test.verdict == "failed"]
    return ResultLine(step, when_checked((gate,)), failed[:_MOST_FAILED], len(failed) > _MOST_FAILED)
