"""What the facts about a task come to."""

from collections.abc import Sequence
from datetime import date

from proofsite.kinds.plan.words import DARK
from proofsite.model.facts import Fields, Item, Link, Result
from proofsite.model.report import Group
from proofsite.model.wording import joined


def state_of(task: Item) -> str:
    """Return a task's state, in the plan's built-in words."""
    return task.private("state")


def evidence_of(task: Item) -> list[Result]:
    """Return the evidence that is typed into the plan for a task."""
    return task.results_of("evidence")


def proofs_of(task: Item) -> list[Result]:
    """Return the evidence that counts as proof."""
    return [entry for entry in evidence_of(task) if entry.outcome == "verified"]


def date_of(evidence: Result) -> date | None:
    """Return the date of some evidence, even if it is hidden."""
    if written := evidence.private("date"):
        return date.fromisoformat(written)
    return None


def gates_of(task: Item) -> list[Link]:
    """Return a link for each of a task's `test_names`."""
    return task.links_of("verified-by")


def passed_its_gate(task: Item) -> bool:
    """Tell whether a task names tests, and every one of them ran and passed."""
    gates = gates_of(task)
    return bool(gates) and all(gate.targets.all_passed for gate in gates)


def gate_label(gate: Link) -> str:
    """Return a gate's name or, if that is hidden, something that still tells it from the others."""
    return gate.name or f"(hidden {gate.key})"


def gate_counts(gate: Link) -> str:
    """Return how the tests of a gate went."""
    tests = gate.targets
    counts = f"{tests.passed} passed, {tests.failed} failed, {tests.skipped} skipped"
    if tests.doubtful:
        counts += f", {tests.doubtful} expected to fail or in doubt"
    return counts


def gate_hint(gate: Link) -> str:
    """Return the name that a gate with no results may mean. It would give a hidden name away."""
    if gate.is_hidden(gate.field):
        return ""
    return gate.targets.hint


def gate_day(gates: Sequence[Link]) -> date | None:
    """Return the day of the oldest result of some gates, of those that have one."""
    return min(filter(None, (gate.targets.day for gate in gates)), default=None)


def is_dark(group: Group) -> bool:
    """Tell whether a system is built but switched off."""
    return group.facts is not None and DARK in group.facts.flags


def own_values(task: Item) -> Fields:
    """Return a task's own fields as text."""
    evidence = [joined(" ", entry.word, entry.shown("source")) for entry in evidence_of(task)]
    return {
        "state": task.shown("state"),
        "tier": task.shown("tier"),
        "source": task.shown("source"),
        "gate": task.shown("gate"),
        "verification": task.shown("verification"),
        "test_names": "\n".join(map(gate_label, gates_of(task))),
        "evidence": "\n".join(evidence),
        "dependencies": joined("\n", *[link.name for link in task.links_of("needs")]),
    }
