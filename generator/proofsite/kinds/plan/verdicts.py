"""What a task of a plan proves."""

from typing import NamedTuple

from proofsite.config.words import folded
from proofsite.kinds.plan.tasks import evidence_of, gate_day, gates_of, passed_its_gate, proofs_of, state_of
from proofsite.model.facts import Item, Link, Result, SourceFacts
from proofsite.model.problems import quoted
from proofsite.model.report import Ruling
from proofsite.model.verdicts import Verdict
from proofsite.model.wording import plural

# The states in which a red gate fails a task.
STARTED = ("done", "in-progress")

_PROVE_IT = 'Run its gate, and record the pass as "hermetic-green" or "runtime-verified" evidence.'
_NOT_DONE = {"in-progress": "It is still in progress", "open": "It is still open", "deferred": "It is deferred"}


class _Line(NamedTuple):
    """One line of the table of verdicts, with the evidence and gates that led to it."""

    verdict: Verdict
    reason: str
    next_step: str
    rung: str = "claim"
    evidence: tuple[Result, ...] = ()
    gates: tuple[Link, ...] = ()


def ruling_for(task: Item, source: SourceFacts) -> Ruling:
    """Judge a task by its state, its evidence and the results of its gate."""
    line = _first_match(task)
    claim = f"Declared {quoted(task.status)}."
    if folded(task.status) != state_of(task):
        claim = f"Declared {quoted(task.status)}, which means {state_of(task)}."
    return Ruling(
        verdict=line.verdict,
        claim=claim,
        reason=line.reason,
        next_step=line.next_step,
        rung=line.rung,
        results=line.evidence,
        links=line.gates,
    )


def _first_match(task: Item) -> _Line:
    state = state_of(task)
    if state == "cancelled":
        return _Line("excluded", "It was cancelled.", "Nothing, unless it is taken up again.")
    red_gates = tuple(gate for gate in gates_of(task) if gate.targets.failed)
    if red_gates and state in STARTED:
        return _Line("failed", _why_red(task, red_gates), "Fix the fault, so that its gate passes.", gates=red_gates)
    if state != "done":
        return _unfinished(task)
    if proofs_of(task) or passed_its_gate(task):
        return _proven(task)
    return _unproven(task)


def _why_red(task: Item, red_gates: tuple[Link, ...]) -> str:
    if any(gate.earlier_results for gate in red_gates):
        return "Its gate was red when its optional suite last ran, and that suite has not run since."
    failures = sum(gate.targets.failed for gate in red_gates)
    reason = f"Its gate is red {_in_run(red_gates)}, with {plural(failures, 'failed case')}."
    if proofs_of(task):
        reason += " That outweighs the proof on record."
    return reason


def _proven(task: Item) -> _Line:
    proofs = tuple(proofs_of(task))
    gates: tuple[Link, ...] = ()
    grounds = []
    if passed_its_gate(task):
        gates = tuple(gates_of(task))
        grounds.append(f"every test of its gate passed {_in_run(gates)}")
    if proofs:
        grounds.append("a passing run is on record as evidence")
    reason = "It is done, and " + " and ".join(grounds) + "."
    return _Line("verified", reason, next_step="", rung=_proof_rung(task), evidence=proofs, gates=gates)


def _unproven(task: Item) -> _Line:
    gates, evidence = tuple(gates_of(task)), tuple(evidence_of(task))
    if gates and all(gate.targets.passed for gate in gates):
        return _half_passed(gates)
    if notes := tuple(entry for entry in evidence if entry.outcome == "partial"):
        reason = "It is declared done, but its best evidence is a written note. A note is not a passing run."
        return _Line("partial", reason, _PROVE_IT, "note", notes)
    if not evidence:
        reason = "It is declared done, but no evidence is recorded."
    elif any(entry.word == "unverified-import" for entry in evidence):
        reason = 'It is declared done, but its evidence is an imported claim, which repeats "done" and shows no run.'
    else:
        reason = "It is declared done, but none of its evidence is of a kind that shows a run."
    if any(gate.targets.doubtful for gate in gates):
        reason += " A test of its gate is an expected failure, or its pass is in doubt."
    elif any(gate.targets.items for gate in gates):
        reason += " Not all of its gate ran in this run."
    return _Line("unverified", reason, _PROVE_IT, evidence=evidence, gates=gates)


def _half_passed(gates: tuple[Link, ...]) -> _Line:
    start = "It is declared done, and its gate has passing tests, but some"
    if any(gate.targets.doubtful for gate in gates):
        reason = f"{start} are expected failures, or their passes are in doubt."
        return _Line("partial", reason, "Make those tests pass too.", "note", gates=gates)
    return _Line(
        "partial", f"{start} were skipped {_in_run(gates)}.", "Run the skipped tests too.", "note", gates=gates
    )


def _in_run(gates: tuple[Link, ...]) -> str:
    """Say when some gates ran. Results are this run's only if nothing says otherwise."""
    if day := gate_day(gates):
        return f"in the run of {day}"
    return "in this run"


def _unfinished(task: Item) -> _Line:
    standing = _NOT_DONE[state_of(task)]
    if proofs := tuple(proofs_of(task)):
        reason = f"{standing}. A passing run is on record, but the work is not finished."
        return _Line("partial", reason, 'Finish it, and mark it "done".', _proof_rung(task), proofs)
    reason = f"{standing}, and no passing run is on record."
    if passed_its_gate(task):
        reason += " Its gate passes, but tests are shared between tasks, so that counts only once it is done."
    return _Line("unverified", reason, 'Finish it, mark it "done", and pass its gate.')


def _proof_rung(task: Item) -> str:
    if any(entry.word == "runtime-verified" for entry in proofs_of(task)):
        return "runtime"
    return "hermetic"
