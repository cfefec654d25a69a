"""What a task of a plan proves."""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

from proofsite.config.words import folded
from proofsite.kinds.claims import (
    basis_of,
    earlier_origins,
    lapses_of_tests,
    records_of_former_links,
    records_of_runs,
    sign_off_of,
)
from proofsite.kinds.plan.tasks import (
    claim_of,
    current_proofs,
    evidence_of,
    gate_day,
    gates_of,
    lapsed_proofs,
    passed_its_gate,
    proofs_of,
    state_of,
    typed_failures,
)
from proofsite.kinds.plan.words import LOWERED, STARTED
from proofsite.model.claims import Basis
from proofsite.model.facts import Item, Link, Recorded, Result, SourceFacts
from proofsite.model.lapses import Lapse, what_changed
from proofsite.model.problems import quoted
from proofsite.model.report import Ruling
from proofsite.model.runs import Run
from proofsite.model.verdicts import Verdict
from proofsite.model.wording import plural

_PROVE_IT = "Run its gate. To keep the pass for runs that lack it, use `proofsite record`."
_SIGN_IT = "Check it, and sign it off with `proofsite record --by`."
_NOT_DONE = {"in-progress": "It is still in progress", "open": "It is still open", "deferred": "It is deferred"}


class _Line(NamedTuple):
    """One line of the table of verdicts, with the evidence and gates that led to it."""

    verdict: Verdict
    reason: str
    next_step: str = ""
    rung: str = "claim"
    evidence: tuple[Result, ...] = ()
    gates: tuple[Link, ...] = ()
    basis: Basis | None = None
    lapses: tuple[Lapse, ...] = ()


def ruling_for(task: Item, source: SourceFacts) -> Ruling:
    """Judge a task by its state, the results of its gate, its records and its evidence."""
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
        basis=line.basis,
        lapses=line.lapses,
        results=line.evidence,
        links=line.gates,
    )


def _first_match(task: Item) -> _Line:
    state = state_of(task)
    if state == "cancelled":
        return _Line("excluded", "It was cancelled.", "Nothing, unless it is taken up again.")
    if state in STARTED and (failure := _red_gate(task) or _other_failure(task)):
        return failure
    if state != "done":
        return _unfinished(task)
    # A lapse comes before typed proof, whose word must not outweigh a change that is known.
    return _by_its_gate(task) or _signed_off(task) or _lapsed(task) or _on_its_word(task) or _unproven(task)


def _red_gate(task: Item) -> _Line | None:
    gates = tuple(gate for gate in gates_of(task) if gate.targets.failed)
    if not gates:
        return None
    cases = plural(sum(gate.targets.failed for gate in gates), "failed case")
    failures = [result for gate in gates for result in gate.targets.origins if result.outcome == "failed"]
    next_step = "Fix the fault, so that its gate passes."
    if not all(failure.run.is_earlier for failure in failures):
        outweighs = " That outweighs its typed proof." if proofs_of(task) else ""
        return _Line("failed", f"Its gate is red {_in_run(gates)}, with {cases}.{outweighs}", next_step, gates=gates)
    first = failures[0]
    if isinstance(first, Recorded):
        how = _as_before(first.run) if first.run.environment else "again with no `--env`"
        next_step = f"Fix the fault, run its gate {how}, and record the pass."
        return _Line("failed", f"Its gate is red on the record of {first.day}, with {cases}.", next_step, gates=gates)
    reason = "Its gate was red when its optional suite last ran it, and has not passed there since."
    return _Line("failed", reason, next_step, gates=gates)


def _other_failure(task: Item) -> _Line | None:
    sign_off = sign_off_of(task)
    if sign_off and sign_off.outcome == "failed":
        reason = f"It was turned down in a sign-off on {sign_off.day}."
        return _Line("failed", reason, "Fix the fault, and have it signed off again.", evidence=(sign_off,))
    for record in records_of_former_links(task):
        if record.outcome == "failed":
            reason = f"A test failed on the record of {record.day}. Its gate has changed, but that test has not passed."
            next_step = f"Record a pass of that test or, if it is gone for good, delete {record.place.file}."
            return _Line("failed", reason, next_step, evidence=(record,))
    if failures := tuple(typed_failures(task)):
        next_step = "Fix the fault, and add later proof of the same kind, or remove the entry."
        return _Line("failed", "Its evidence has the result of a run that failed.", next_step, evidence=failures)
    return None


def _by_its_gate(task: Item) -> _Line | None:
    if not passed_its_gate(task):
        return None
    gates = tuple(gates_of(task))
    reason = f"It is done, and every test of its gate passed {_in_run(gates)}."
    return _Line("verified", reason, "", _proof_rung(task), tuple(current_proofs(task)), gates, basis_of(gates))


def _signed_off(task: Item) -> _Line | None:
    sign_off = _sign_off_that_counts(task)
    if sign_off is None or sign_off.lapse:
        return None
    reason = f"It is done, and was signed off on {sign_off.day}."
    return _Line("verified", reason, rung="", evidence=(sign_off,), basis="record")


def _lapsed(task: Item) -> _Line | None:
    gates = tuple(gates_of(task))
    sign_off = _sign_off_that_counts(task)
    if lapses := lapses_of_tests(task):
        return _with_lapses("The pass of its gate", lapses, _how_to_renew(task, lapses))._replace(gates=gates)
    if sign_off and sign_off.lapse:
        line = _with_lapses("Its sign-off", [sign_off.lapse], "Check it again, and renew the sign-off.")
        return line._replace(evidence=(sign_off,))
    return _lapsed_word(task)


def _lapsed_word(task: Item) -> _Line | None:
    proofs = lapsed_proofs(task)
    if not proofs:
        return None
    next_step = "Run its gate, or else make the run again and give its evidence the new date."
    line = _with_lapses("Its typed proof", [proof.lapse for proof in proofs if proof.lapse], next_step)
    return line._replace(evidence=tuple(proofs))


def _with_lapses(subject: str, lapses: Sequence[Lapse], next_step: str) -> _Line:
    reason = f"{subject} has lapsed: since then, {what_changed(lapses)}."
    return _Line("partial", reason, next_step, rung="", lapses=tuple(lapses))


def _how_to_renew(task: Item, lapses: Sequence[Lapse]) -> str:
    run = lapses[0].run
    if records_of_runs(task):
        return f"Run its gate {_as_before(run)}, and renew the record."
    if run.is_earlier:
        return f"Run the suite {quoted(run.source)} {_as_before(run)}."
    return f"Run its gate {_as_before(run)}."


def _as_before(run: Run) -> str:
    """Say how to repeat a run. Only one in the same environment takes its place."""
    if run.environment:
        return f"again under `proofsite run --env {shlex.quote(run.environment)}`"
    return "again"


def _on_its_word(task: Item) -> _Line | None:
    proofs = tuple(current_proofs(task))
    if not proofs:
        return None
    reason = "It is done, and its evidence tells of a passing run. That is the plan's word: no result backs it."
    return _Line("verified", reason, rung=_proof_rung(task), evidence=proofs, basis="word")


def _unproven(task: Item) -> _Line:
    gates, evidence = tuple(gates_of(task)), tuple(evidence_of(task))
    next_step = _SIGN_IT if not gates and claim_of(task).takes_a_sign_off else _PROVE_IT
    if gates and all(gate.targets.passed for gate in gates):
        return _half_passed(gates)
    if sign_off := sign_off_of(task):
        reason = "It is declared done, and was signed off. Its `verification` asks for more, so that is only a note."
        return _Line("partial", reason, next_step, "note", (sign_off,))
    if notes := tuple(entry for entry in evidence if entry.outcome == "partial"):
        reason = _why_lowered(notes) or "its best evidence is a written note. A note is not a passing run"
        return _Line("partial", f"It is declared done, but {reason}.", next_step, "note", notes)
    reason = f"It is declared done, but {_why_no_evidence(evidence)}."
    if any(gate.targets.doubtful for gate in gates):
        reason += " A test of its gate is an expected failure, or its pass is in doubt."
    elif any(gate.targets.has_results for gate in gates):
        reason += " Not all of its gate ran in this run."
    return _Line("unverified", reason, next_step, evidence=evidence, gates=gates)


def _why_no_evidence(evidence: Sequence[Result]) -> str:
    if not evidence:
        return "no evidence is recorded"
    if any(entry.word == "unverified-import" for entry in evidence):
        return 'its evidence is an imported claim, which repeats "done" and shows no run'
    return _why_lowered(evidence) or "none of its evidence is of a kind that shows a run"


def _why_lowered(evidence: Sequence[Result]) -> str:
    for flag, clause in LOWERED.items():
        if any(flag in entry.flags for entry in evidence):
            return f"its evidence {clause}"
    return ""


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
    if earlier := earlier_origins(gates):
        day = min(filter(None, (result.day for result in earlier)), default=None)
        where = "on the record" if any(isinstance(result, Recorded) for result in earlier) else "in the earlier run"
        when = f"{where} of {day}" if day else "in an earlier run"
        if len(earlier) < sum(len(gate.targets.origins) for gate in gates):
            return f"either in this run or {when}"
        return when
    if day := gate_day(gates):
        return f"in the run of {day}"
    return "in this run"


def _unfinished(task: Item) -> _Line:
    standing = _NOT_DONE[state_of(task)]
    if proofs := tuple(current_proofs(task)):
        reason = f"{standing}. Its evidence tells of a passing run, but the work is not finished."
        return _Line("partial", reason, 'Finish it, and mark it "done".', _proof_rung(task), proofs)
    if sign_off := _sign_off_that_counts(task):
        reason = f"{standing}. It was signed off, but the work is not finished."
        return _Line("partial", reason, 'Finish it, and mark it "done".', "note", (sign_off,))
    if lapsed := _lapsed_word(task):
        return lapsed._replace(reason=f"{standing}. {lapsed.reason}")
    reason = f"{standing}, and has no proof."
    if passed_its_gate(task):
        reason += " Its gate passes, but tests are shared between tasks, so that counts only once it is done."
    return _Line("unverified", reason, 'Finish it, mark it "done", and pass its gate.')


def _sign_off_that_counts(task: Item) -> Recorded | None:
    sign_off = sign_off_of(task)
    if sign_off and sign_off.outcome == "verified" and claim_of(task).takes_a_sign_off:
        return sign_off
    return None


def _proof_rung(task: Item) -> str:
    if any(entry.word == "runtime-verified" for entry in current_proofs(task)):
        return "runtime"
    return "hermetic"
