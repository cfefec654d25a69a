"""What the facts about a task come to."""

from collections.abc import Sequence
from datetime import date

from proofsite.files.tree import name_key
from proofsite.kinds.claims import earlier_origins
from proofsite.kinds.kind import Memory
from proofsite.kinds.plan.evidence import cited_file, date_of
from proofsite.kinds.plan.words import DARK, STARTED, WORDS_OF_A_CLAIM
from proofsite.model.claims import Claim, as_read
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


def current_proofs(task: Item) -> list[Result]:
    """Return the typed proofs that have not lapsed."""
    return [proof for proof in proofs_of(task) if not proof.lapse]


def lapsed_proofs(task: Item) -> list[Result]:
    """Return the typed proofs that have lapsed, and whose place no later one has taken."""
    current = current_proofs(task)
    lapsed = [proof for proof in proofs_of(task) if proof.lapse]
    return [old for old in lapsed if not any(_renews(proof, old) for proof in current)]


def typed_failures(task: Item) -> list[Result]:
    """Return the evidence of failures, without those whose place a later proof has taken."""
    failures = [entry for entry in evidence_of(task) if entry.outcome == "failed"]
    return [old for old in failures if not any(_mends(proof, old) for proof in proofs_of(task))]


def claim_of(task: Item) -> Claim:
    """Return what a proof of a task vouches for."""
    whole = task.unhidden()
    parts = {name: whole.known.get(name, "") for name in WORDS_OF_A_CLAIM}
    # `text` is a field like any other, and a part that is nested has become several.
    for name, value in sorted(whole.fields.items()):
        part = name_key(name.partition(".")[0])
        if part in parts:
            parts[part] = joined("\n", parts[part], value)
    globs = tuple(sorted(filter(None, whole.known.get("covers", "").split("\n"))))
    parts |= {"covers": "\n".join(globs), "test_names": "\n".join(sorted(gate.private_name for gate in gates_of(task)))}
    texts = {name: as_read(text) for name, text in parts.items() if text}
    return Claim(texts, globs, is_started=state_of(task) in STARTED)


def remember(task: Item) -> Memory:
    """Return whether a task's typed failures stand or are mended, so that they cannot vanish unseen."""
    if not any(entry.outcome == "failed" for entry in evidence_of(task)):
        return Memory()
    if typed_failures(task):
        return Memory(broken=("evidence",))
    return Memory(passed=("evidence",))


def _renews(proof: Result, old: Result) -> bool:
    """Tell whether a proof is later than an old one, and cites the same file or, if that is gone, any other."""
    is_gone = old.lapse is not None and old.lapse.changes[0].how == "was deleted"
    is_of_that_file = cited_file(proof) == cited_file(old) or (is_gone and bool(cited_file(proof)))
    return is_of_that_file and (date_of(proof) or date.min) > (date_of(old) or date.min)


def _mends(proof: Result, failure: Result) -> bool:
    """Tell whether a proof is of the kind that failed, is dated later, and is not about another file."""
    day, failed_on = date_of(proof), date_of(failure)
    files = {cited_file(proof), cited_file(failure)} - {""}
    return proof.word == failure.word and len(files) < 2 and bool(day and failed_on and day > failed_on)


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
    if tests.lapses:
        counts += ", counting passes that have lapsed"
    elif earlier_origins([gate]):
        counts += ", counting earlier results"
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
        "covers": task.shown("covers"),
        "evidence": "\n".join(evidence),
        "dependencies": joined("\n", *[link.name for link in task.links_of("needs")]),
    }
