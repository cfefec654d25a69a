"""A claim's gate: the checks that it names, and those that are tagged with it."""

from collections.abc import Sequence
from datetime import date

from proofsite.kinds.claims.records import earlier_origins
from proofsite.model.facts import PARTLY, Item, Link


def gates_of(claim: Item) -> list[Link]:
    """Return a link for each of a claim's `test_names` and for its tags, but for those to excluded rows."""
    return [link for link in claim.links_of("verified-by") if not link.targets.is_set_aside]


def named_gates(claim: Item) -> list[Link]:
    """Return a link for each of a claim's `test_names`."""
    return [link for link in claim.links_of("verified-by") if link.owner is None]


def is_full_proof(gate: Link) -> bool:
    """Tell whether the passes of a link can prove a whole claim."""
    return PARTLY not in gate.flags


def passed_its_gate(claim: Item) -> bool:
    """Tell whether every check of a claim ran and passed, and some of them are full proof."""
    gates = gates_of(claim)
    return any(map(is_full_proof, gates)) and all(gate.targets.all_passed for gate in gates)


def gate_label(gate: Link) -> str:
    """Return a gate's name or, if that is hidden, something that still tells it from the others."""
    return gate.name or f"(hidden {gate.key})"


def gate_counts(gate: Link) -> str:
    """Return how the tests of a gate went."""
    tests = gate.targets
    counts = f"{tests.passed} passed, {tests.failed} failed, {tests.skipped} skipped"
    if _has_skips_left_aside(gate):
        counts += " (not counting skips of tests that passed in another environment)"
    if tests.doubtful:
        counts += f", {tests.doubtful} expected to fail or in doubt"
    if tests.weak:
        counts += f", {tests.weak} only partial"
    if tests.lapses:
        counts += ", counting passes that have lapsed"
    elif earlier_origins([gate]):
        counts += ", counting earlier results"
    return counts


def _has_skips_left_aside(gate: Link) -> bool:
    """Tell whether some environment lacks a pass, though nothing in the counts says why."""
    tests = gate.targets
    if tests.skipped or tests.doubtful or tests.weak or tests.lapses:
        return False
    if any(each.verdict == "unverified" and not each.is_missing for each in tests.standings):
        return True
    # A failure elsewhere, a broken run or a lapse also leaves an environment partial, with no skip in it.
    if tests.failed or tests.unsound:
        return False
    return any(each.verdict == "partial" and each.has_pass and not each.has_lapse for each in tests.standings)


def gate_hint(gate: Link) -> str:
    """Return the name that a gate with no results may mean. It would give a hidden name away."""
    if gate.is_hidden(gate.field):
        return ""
    return gate.targets.hint


def gate_day(gates: Sequence[Link]) -> date | None:
    """Return the day of the oldest result of some gates, of those that have one."""
    return min(filter(None, (gate.targets.day for gate in gates)), default=None)
