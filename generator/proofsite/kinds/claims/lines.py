"""The lines that the tables of verdicts for tasks and for requirements have in common."""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

from proofsite.kinds.claims.gates import gate_day, gates_of
from proofsite.kinds.claims.records import (
    earlier_origins,
    lapses_of_tests,
    records_of_former_links,
    records_of_runs,
    sign_off_of,
    sign_off_that_counts,
)
from proofsite.kinds.claims.typed_proof import lapsed_proofs, typed_failures
from proofsite.kinds.claims.words import LOWERED
from proofsite.model.claims import Basis
from proofsite.model.facts import DOUBTFUL, Item, Link, Recorded, Result
from proofsite.model.lapses import Lapse, what_changed
from proofsite.model.problems import quoted
from proofsite.model.report import ROW, Ruling
from proofsite.model.runs import Run
from proofsite.model.verdicts import Verdict
from proofsite.model.wording import listed


class Line(NamedTuple):
    """One line of a table of verdicts, with the evidence and gates that led to it."""

    verdict: Verdict
    reason: str
    next_step: str = ""
    rung: str = "claim"
    evidence: tuple[Result, ...] = ()
    gates: tuple[Link, ...] = ()
    basis: Basis | None = None
    lapses: tuple[Lapse, ...] = ()

    def as_ruling(self, claim: str) -> Ruling:
        """Return the ruling that it gives, with a sentence on what the data claims."""
        return Ruling(
            verdict=self.verdict,
            claim=claim,
            reason=self.reason,
            next_step=self.next_step,
            rung=self.rung,
            basis=self.basis,
            lapses=self.lapses,
            results=self.evidence,
            links=self.gates,
        )


def failed_child(claim: Item) -> Line | None:
    """Return the line for a claim with a child that failed."""
    failed = [quoted(child.id) for child in claim.children if child.verdict == "failed"]
    if not failed:
        return None
    subject = "Its child" if len(failed) == 1 else "Its children"
    return Line("failed", f"{subject} {listed(failed, 3)} failed.", f"Fix {failed[0]}. Its page says what failed.")


def other_failure(claim: Item) -> Line | None:
    """Return the line for a failure in a sign-off, on the record of a former gate, or in typed evidence."""
    sign_off = sign_off_of(claim)
    if sign_off and sign_off.outcome == "failed":
        reason = f"It was turned down in a sign-off on {sign_off.day}."
        return Line("failed", reason, "Fix the fault, and have it signed off again.", evidence=(sign_off,))
    for record in records_of_former_links(claim):
        if record.outcome == "failed":
            reason = (
                f"A test failed on the record of {record.day}. Its tests have changed, but that test has not passed."
            )
            next_step = f"Record a pass of that test or, if it is gone for good, delete {record.place.file}."
            return Line("failed", reason, next_step, evidence=(record,))
    if failures := tuple(typed_failures(claim)):
        next_step = "Fix the fault, and add later proof of the same kind, or remove the entry."
        return Line("failed", "Its evidence has the result of a run that failed.", next_step, evidence=failures)
    return None


def lapsed(claim: Item) -> Line | None:
    """Return the line for a pass, a sign-off or typed proof that has lapsed."""
    gates = tuple(gates_of(claim))
    sign_off = sign_off_that_counts(claim)
    if lapses := lapses_of_tests(claim):
        return _with_lapses("The pass of its tests", lapses, _how_to_renew(claim, lapses))._replace(gates=gates)
    if sign_off and sign_off.lapse:
        line = _with_lapses("Its sign-off", [sign_off.lapse], "Check it again, and renew the sign-off.")
        return line._replace(evidence=(sign_off,))
    return lapsed_word(claim)


def lapsed_word(claim: Item) -> Line | None:
    """Return the line for typed proof that has lapsed."""
    proofs = lapsed_proofs(claim)
    if not proofs:
        return None
    next_step = "Make the run again, and give its evidence the new date."
    if gates_of(claim):
        next_step = "Run its tests, or else make the run again and give its evidence the new date."
    line = _with_lapses("Its typed proof", [proof.lapse for proof in proofs if proof.lapse], next_step)
    return line._replace(evidence=tuple(proofs))


def _with_lapses(subject: str, lapses: Sequence[Lapse], next_step: str) -> Line:
    reason = f"{subject} has lapsed: since then, {what_changed(lapses)}."
    return Line("partial", reason, next_step, rung="", lapses=tuple(lapses))


def _how_to_renew(claim: Item, lapses: Sequence[Lapse]) -> str:
    run = lapses[0].run
    if records_of_runs(claim):
        return f"Run its tests {as_before(run)}, and renew the record."
    if run.is_earlier:
        return f"Run the suite {quoted(run.source)} {as_before(run)}."
    return f"Run its tests {as_before(run)}."


def how_to_settle(gate: Link, otherwise: str) -> str:
    """Return the next step for a test in doubt. One from before this run must pass in the same environment."""
    for result in gate.targets.origins:
        if isinstance(result, Recorded) and result.doubtful:
            return _how_to_replace(result)
        if result.run.is_earlier and DOUBTFUL in result.flags:
            return f"Make it pass, and run the suite {quoted(result.run.source)} {as_before(result.run)}."
    return otherwise


def how_to_fill(gate: Link, otherwise: str) -> str:
    """Return the next step for a check that was skipped, which a record may be alone in telling."""
    for result in gate.targets.origins:
        if isinstance(result, Recorded) and result.skipped and not gate.targets.holder:
            return _how_to_replace(result)
    return otherwise


def _how_to_replace(record: Recorded) -> str:
    return f"Run it {as_before(record.run)}, and record a pass. {how_to_drop(record)}"


def how_to_drop(record: Recorded) -> str:
    """Return the way out where no run will ever answer a record's bad news."""
    return f"If it will never run that way again, delete {record.place.file}."


def as_before(run: Run) -> str:
    """Say how to repeat a run. Only one in the same environment takes its place."""
    if run.environment:
        return f"again under `proofsite run --env {shlex.quote(run.environment)}`"
    return "again"


def why_lowered(evidence: Sequence[Result]) -> str:
    """Return a clause on why some evidence weighs less than its kind, or nothing."""
    for flag, clause in LOWERED.items():
        if any(flag in entry.flags for entry in evidence):
            return f"its evidence {clause}"
    return ""


def when_checked(gates: tuple[Link, ...]) -> str:
    """Say when some checks ran, unless they are all rows. One of those may have stood in its file for years."""
    origins = [origin for gate in gates for origin in gate.targets.origins]
    if all(origin.check == ROW and not origin.run.is_earlier for origin in origins):
        return ""
    return when_run(gates)


def where_skipped(gates: tuple[Link, ...]) -> str:
    """Return a sentence on the environments that some passing gates did not run in, or nothing."""
    standings = [each for gate in gates for each in gate.targets.standings]
    if skipped := {each.environment for each in standings if each.verdict != "verified" and not each.has_lapse}:
        return f"Some did not run on {listed(sorted(skipped))}."
    return ""


def when_run(gates: tuple[Link, ...]) -> str:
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
