"""What a task of a plan proves."""

from collections.abc import Sequence

from proofsite.config.words import folded
from proofsite.kinds.claims.gates import gates_of, passed_its_gate
from proofsite.kinds.claims.lines import (
    Line,
    as_before,
    failed_child,
    how_to_fill,
    how_to_settle,
    lapsed,
    lapsed_word,
    other_failure,
    when_checked,
    when_run,
    where_skipped,
    why_lowered,
)
from proofsite.kinds.claims.records import basis_of, sign_off_of, sign_off_that_counts, takes_a_sign_off
from proofsite.kinds.claims.typed_proof import current_proofs, evidence_of, proofs_of
from proofsite.kinds.plan.tasks import state_of
from proofsite.kinds.plan.words import STARTED
from proofsite.model.facts import Item, Link, Recorded, Result, SourceFacts
from proofsite.model.problems import quoted
from proofsite.model.report import Ruling
from proofsite.model.wording import joined, plural

_PROVE_IT = "Run its gate. To keep the pass for runs that lack it, use `proofsite record`."
_SIGN_IT = "Check it, and sign it off with `proofsite record --by`."
_NAME_IT = "Name a test that proves it under `test_names`, or tag one with its id, and run that."
_NOT_DONE = {"in-progress": "It is still in progress", "open": "It is still open", "deferred": "It is deferred"}


def ruling_for(task: Item, source: SourceFacts) -> Ruling:
    """Judge a task by its state, the results of its gate, its records and its evidence."""
    line = _first_match(task)
    claim = f"Declared {quoted(task.status)}."
    if folded(task.status) != state_of(task):
        claim = f"Declared {quoted(task.status)}, which means {state_of(task)}."
    return line.as_ruling(claim)


def _first_match(task: Item) -> Line:
    state = state_of(task)
    if state == "cancelled":
        return Line("excluded", "It was cancelled.", "Nothing, unless it is taken up again.")
    if state in STARTED and (failure := _red_gate(task) or other_failure(task)):
        return failure
    if failure := failed_child(task):
        return failure
    if state != "done":
        return _unfinished(task)
    # A lapse comes before typed proof, whose word must not outweigh a change that is known.
    return _by_its_gate(task) or _signed_off(task) or lapsed(task) or _on_its_word(task) or _unproven(task)


def _red_gate(task: Item) -> Line | None:
    gates = tuple(gate for gate in gates_of(task) if gate.targets.failed)
    if not gates:
        return None
    cases = plural(sum(gate.targets.failed for gate in gates), "failed case")
    failures = [result for gate in gates for result in gate.targets.origins if result.outcome == "failed"]
    next_step = "Fix the fault, so that its gate passes."
    if not all(failure.run.is_earlier for failure in failures):
        outweighs = " That outweighs its typed proof." if proofs_of(task) else ""
        return Line("failed", f"Its gate is red {when_run(gates)}, with {cases}.{outweighs}", next_step, gates=gates)
    first = failures[0]
    if isinstance(first, Recorded):
        how = as_before(first.run) if first.run.environment else "again with no `--env`"
        next_step = f"Fix the fault, run its gate {how}, and record the pass."
        return Line("failed", f"Its gate is red on the record of {first.day}, with {cases}.", next_step, gates=gates)
    reason = "Its gate was red when its optional suite last ran it, and has not passed there since."
    return Line("failed", reason, next_step, gates=gates)


def _by_its_gate(task: Item) -> Line | None:
    if not passed_its_gate(task):
        return None
    gates = tuple(gates_of(task))
    passed = joined(" ", "It is done, and every test of its gate passed", when_checked(gates))
    reason = joined(" ", f"{passed}.", where_skipped(gates))
    return Line("verified", reason, "", _proof_rung(task), tuple(current_proofs(task)), gates, basis_of(gates))


def _signed_off(task: Item) -> Line | None:
    sign_off = sign_off_that_counts(task)
    if sign_off is None or sign_off.lapse:
        return None
    reason = f"It is done, and was signed off on {sign_off.day}."
    return Line("verified", reason, rung="", evidence=(sign_off,), basis="record")


def _on_its_word(task: Item) -> Line | None:
    proofs = tuple(current_proofs(task))
    if not proofs:
        return None
    has_passes = any(gate.targets.passed for gate in gates_of(task))
    backing = "its results prove only part of it" if has_passes else "no result backs it"
    reason = f"It is done, and its evidence tells of a passing run. That is the plan's word: {backing}."
    return Line("verified", reason, rung=_proof_rung(task), evidence=proofs, basis="word")


def _unproven(task: Item) -> Line:
    gates, evidence = tuple(gates_of(task)), tuple(evidence_of(task))
    next_step = _how_to_prove(task)
    if gates and all(gate.targets.passed or gate.targets.weak for gate in gates):
        return _half_passed(gates)
    if sign_off := sign_off_of(task):
        reason = "It is declared done, and was signed off. Its `verification` asks for more, so that is only a note."
        return Line("partial", reason, next_step, "note", (sign_off,))
    if notes := tuple(entry for entry in evidence if entry.outcome == "partial"):
        reason = why_lowered(notes) or "its best evidence is a written note. A note is not a passing run"
        reason = joined(" ", f"It is declared done, but {reason}.", _what_its_gate_lacks(gates))
        return Line("partial", reason, next_step, "note", notes)
    reason = joined(" ", f"It is declared done, but {_why_no_evidence(evidence)}.", _what_its_gate_lacks(gates))
    return Line("unverified", reason, next_step, evidence=evidence, gates=gates)


def _how_to_prove(task: Item) -> str:
    if gates_of(task):
        return _PROVE_IT
    return _SIGN_IT if takes_a_sign_off(task) else _NAME_IT


def _what_its_gate_lacks(gates: tuple[Link, ...]) -> str:
    if any(gate.targets.doubtful for gate in gates):
        return "A test of its gate is an expected failure, or its pass is in doubt."
    if any(gate.targets.has_results for gate in gates):
        return "Not all of its gate ran in this run."
    return "Its gate has no result." if gates else ""


def _why_no_evidence(evidence: Sequence[Result]) -> str:
    if not evidence:
        return "no evidence is recorded"
    if any(entry.word == "unverified-import" for entry in evidence):
        return 'its evidence is an imported claim, which repeats "done" and shows no run'
    return why_lowered(evidence) or "none of its evidence is of a kind that shows a run"


def _half_passed(gates: tuple[Link, ...]) -> Line:
    start = "It is declared done, and its gate has passing tests, but some"
    if all(gate.targets.all_passed for gate in gates):
        reason = "It is declared done, and its tests passed, but they are tagged as only partial proof."
        return Line("partial", reason, "Tag or name a test that proves all of it.", "note", gates=gates)
    if weak := [gate for gate in gates if gate.targets.weak]:
        reason = "It is declared done, but a result that its gate rests on is only partial."
        next_step = how_to_settle(weak[0], "Prove that in full. Its own page says how.")
        return Line("partial", reason, next_step, "note", gates=gates)
    if in_doubt := [gate for gate in gates if gate.targets.doubtful]:
        reason = f"{start} are expected failures, or their passes are in doubt."
        return Line("partial", reason, how_to_settle(in_doubt[0], "Make those tests pass too."), "note", gates=gates)
    skipped = next((gate for gate in gates if gate.targets.skipped), gates[0])
    next_step = how_to_fill(skipped, "Run the skipped tests too.")
    return Line("partial", f"{start} were skipped {when_run(gates)}.", next_step, "note", gates=gates)


def _unfinished(task: Item) -> Line:
    line = _proof_so_far(task)
    if any(gate.targets.failed for gate in gates_of(task)):
        return line._replace(reason=f"{line.reason} Its gate is red, which fails a task only once it is started.")
    return line


def _proof_so_far(task: Item) -> Line:
    standing = _NOT_DONE[state_of(task)]
    if proofs := tuple(current_proofs(task)):
        reason = f"{standing}. Its evidence tells of a passing run, but the work is not finished."
        return Line("partial", reason, 'Finish it, and mark it "done".', _proof_rung(task), proofs)
    if sign_off := sign_off_that_counts(task):
        reason = f"{standing}. It was signed off, but the work is not finished."
        return Line("partial", reason, 'Finish it, and mark it "done".', "note", (sign_off,))
    if line := lapsed_word(task):
        return line._replace(reason=f"{standing}. {line.reason}")
    reason = f"{standing}, and has no proof."
    if passed_its_gate(task):
        reason += " Its gate passes, but tests are shared between tasks, so that counts only once it is done."
    if gates_of(task):
        return Line("unverified", reason, 'Finish it, mark it "done", and pass its gate.')
    return Line("unverified", reason, f'Finish it, and mark it "done". {_how_to_prove(task)}')


def _proof_rung(task: Item) -> str:
    if any(entry.word == "runtime-verified" for entry in current_proofs(task)):
        return "runtime"
    return "hermetic"
