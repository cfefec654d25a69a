"""A task's chain of proof: each check, how it went, and the runs that say so."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from proofsite.kinds.plan.tasks import claim_of, gate_label, gates_of
from proofsite.model.facts import SIGN_OFF, Link, Recorded, Result
from proofsite.model.problems import quoted
from proofsite.model.report import JudgedItem
from proofsite.model.verdicts import Verdict
from proofsite.model.wording import joined

_MOST_RUNS = 6


class Step(NamedTuple):
    """One check in the chain."""

    # One of the task's `test_names`, or else a label of ours.
    gate: str
    label: str
    verdict: Verdict
    outcome: str
    # One result of each run that the outcome is from, and how many more runs there are.
    origins: Sequence[Result] = ()
    more: int = 0
    # For typed evidence: its entry.
    entry: Result | None = None


def chain_of(task: JudgedItem) -> list[Step]:
    """Return a task's gates that have results, its other records, and any typed evidence that decides its verdict."""
    steps = [_of_gate(gate) for gate in gates_of(task) if gate.targets.has_results]
    counted = {id(origin) for gate in gates_of(task) for origin in gate.targets.origins}
    steps += [_of_record(task, record) for record in task.records if id(record) not in counted]
    if not task.ruling.links:
        steps += _of_typed_evidence(task)
    return steps


def origin_of(result: Result) -> str:
    """Return which run a result is from, in words."""
    run = result.run
    name = "This run"
    if isinstance(result, Recorded):
        name = "Sign-off" if result.check == SIGN_OFF else "Record"
    elif run.is_earlier:
        name = f"Last run of {quoted(run.source)}"
    elif result.day:
        name = "Run"
    signer = f"by {result.shown('by')}" if result.shown("by") else ""
    return joined(" ", name, signer, f"on {run.environment}" if run.environment else "")


def _of_gate(gate: Link) -> Step:
    tests = gate.targets
    counts = {"failed": tests.failed, "passed": tests.passed, "skipped": tests.skipped, "in doubt": tests.doubtful}
    outcome = ", ".join(f"{count:,} {word}" for word, count in counts.items() if count)
    verdict: Verdict = "partial" if tests.passed else "unverified"
    if tests.failed:
        verdict = "failed"
    elif tests.lapses:
        outcome += ", lapsed"
    elif tests.unsound:
        outcome += ", run broke" if tests.unsound.run.breaks else ", left over"
    elif tests.all_passed and not tests.may_have_failed:
        verdict = "verified"
    origins = _distinct(tests.origins)
    return Step(gate_label(gate), "", verdict, outcome, origins[:_MOST_RUNS], max(len(origins) - _MOST_RUNS, 0))


def _distinct(origins: Sequence[Result]) -> list[Result]:
    """Return one result for all the runs that would read the same, as shards do."""
    return list({(origin_of(each), each.day, each.run.commit, each.run.ci_url): each for each in origins}.values())


def _of_record(task: JudgedItem, record: Recorded) -> Step:
    label = "Sign-off" if record.check == SIGN_OFF else "Other record"
    verdict: Verdict = "excluded"
    outcome = "outweighed, and lapsed" if record.lapse else "outweighed"
    if record.outcome == "failed":
        verdict, outcome = "failed", "failed"
    elif record.lapse and (record.check == SIGN_OFF or record.lapse in task.ruling.lapses):
        verdict, outcome = "partial", "lapsed"
    elif record.check == SIGN_OFF:
        verdict, outcome = ("verified", "passed") if claim_of(task).takes_a_sign_off else ("partial", "only a note")
    return Step("", label, verdict, outcome, [record])


def _of_typed_evidence(task: JudgedItem) -> Iterator[Step]:
    for entry in task.ruling.results:
        if entry.check != "evidence":
            continue
        if entry.outcome == "failed":
            yield Step("", "Typed evidence", "failed", "failed", entry=entry)
        elif entry.lapse:
            yield Step("", "Typed evidence", "partial", "lapsed", entry=entry)
        elif entry.outcome == "verified":
            yield Step("", "Typed evidence", task.verdict, "the plan's word", entry=entry)
