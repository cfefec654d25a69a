"""A claim's chain of proof: each check, how it went, and the runs that say so."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from proofsite.kinds.claims.gates import gate_label, gates_of, is_full_proof
from proofsite.kinds.claims.records import takes_a_sign_off
from proofsite.model.facts import SIGN_OFF, Link, Recorded, Result
from proofsite.model.problems import quoted
from proofsite.model.report import JudgedItem
from proofsite.model.verdicts import Verdict
from proofsite.model.wording import joined

_MOST_RUNS = 6


class Step(NamedTuple):
    """One check in the chain."""

    # One of the claim's `test_names`, or else a label of ours.
    gate: str
    label: str
    verdict: Verdict
    outcome: str
    # One result of each run that the outcome is from, and how many more runs there are.
    origins: Sequence[Result] = ()
    more: int = 0
    # For typed evidence: its entry.
    entry: Result | None = None


def chain_of(claim: JudgedItem) -> list[Step]:
    """Return a claim's gates that have results, its other records, and any typed evidence that decides its verdict."""
    steps = [step for _, step in steps_of_gates(claim)] + steps_of_records(claim)
    if not claim.ruling.links or claim.ruling.basis == "word":
        steps += _of_typed_evidence(claim)
    return steps


def steps_of_gates(claim: JudgedItem) -> list[tuple[Link, Step]]:
    """Return each of a claim's gates that has results, with its step."""
    return [(gate, _of_gate(gate)) for gate in gates_of(claim) if gate.targets.has_results]


def steps_of_records(claim: JudgedItem) -> list[Step]:
    """Return a step for a claim's sign-off, and for each record that counts for none of its gates."""
    counted = {id(origin) for gate in gates_of(claim) for origin in gate.targets.origins}
    return [_of_record(claim, record) for record in claim.records if id(record) not in counted]


def origin_of(result: Result) -> str:
    """Return which run a result is from, in words."""
    run = result.run
    name = "This run"
    if isinstance(result, Recorded):
        name = "Sign-off" if result.check == SIGN_OFF else "Record"
    elif run.is_earlier:
        name = f"Last run of {quoted(run.source)}"
    elif result.check == "row":
        name = f"Results in {quoted(run.source)}"
    elif result.day:
        name = "Run"
    signer = f"by {result.shown('by')}" if result.shown("by") else ""
    return joined(" ", name, signer, f"on {run.environment}" if run.environment else "")


def _of_gate(gate: Link) -> Step:
    tests = gate.targets
    counts = {"failed": tests.failed, "passed": tests.passed, "skipped": tests.skipped, "in doubt": tests.doubtful}
    counts["only partial"] = tests.weak
    outcome = ", ".join(f"{count:,} {word}" for word, count in counts.items() if count)
    verdict: Verdict = "partial" if tests.passed or tests.weak else "unverified"
    if tests.failed:
        verdict = "failed"
    elif tests.lapses:
        outcome += ", lapsed"
    elif tests.unsound:
        outcome += ", run broke" if tests.unsound.run.breaks else ", left over"
    elif tests.all_passed and not tests.may_have_failed and is_full_proof(gate):
        verdict = "verified"
    origins = _distinct(tests.origins)
    name, label = gate_label(gate), ""
    if gate.owner:
        name, label = "", gate.name.strip("()").capitalize()
    return Step(name, label, verdict, outcome, origins[:_MOST_RUNS], max(len(origins) - _MOST_RUNS, 0))


def _distinct(origins: Sequence[Result]) -> list[Result]:
    """Return one result for all the runs that would read the same, as shards do."""
    return list({(origin_of(each), each.day, each.run.commit, each.run.ci_url): each for each in origins}.values())


def _of_record(claim: JudgedItem, record: Recorded) -> Step:
    label = "Sign-off" if record.check == SIGN_OFF else "Other record"
    verdict: Verdict = "excluded"
    outcome = "outweighed, and lapsed" if record.lapse else "outweighed"
    if record.outcome == "failed":
        verdict, outcome = "failed", "failed"
    elif record.lapse and (record.check == SIGN_OFF or record.lapse in claim.ruling.lapses):
        verdict, outcome = "partial", "lapsed"
    elif record.check == SIGN_OFF:
        verdict, outcome = ("verified", "passed") if takes_a_sign_off(claim) else ("partial", "only a note")
    return Step("", label, verdict, outcome, [record])


def _of_typed_evidence(claim: JudgedItem) -> Iterator[Step]:
    for entry in claim.ruling.results:
        if entry.check != "evidence":
            continue
        if entry.outcome == "failed":
            yield Step("", "Typed evidence", "failed", "failed", entry=entry)
        elif entry.lapse:
            yield Step("", "Typed evidence", "partial", "lapsed", entry=entry)
        elif entry.outcome == "verified":
            yield Step("", "Typed evidence", claim.verdict, "on its word", entry=entry)
