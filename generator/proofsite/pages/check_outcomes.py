"""How each check of a claim went, in the few words that the trace's CSV and the one-file report share."""

from collections.abc import Collection, Hashable, Iterator
from typing import NamedTuple

from proofsite.model.environments import outcome_word
from proofsite.model.facts import DOUBTFUL, Recorded, Result
from proofsite.model.grouping import grouped
from proofsite.model.report import JudgedItem
from proofsite.model.verdicts import RANK, Verdict

LAPSED = "lapsed"


class Outcome(NamedTuple):
    """A result as a claim sees it. A pass that does not count in full has the verdict `partial`."""

    verdict: Verdict
    word: str
    result: Result


def lapsed_occasions(claim: JudgedItem) -> frozenset[Hashable]:
    """Return the occasions whose passes no longer count for a claim."""
    return frozenset(lapse.run.occasion for lapse in claim.lapses)


def outcomes_of(check: JudgedItem, lapsed: Collection[Hashable]) -> Iterator[Outcome]:
    """Yield the worst outcome of a test or a row in each of its environments."""
    for _, own in sorted(_by_environment(check).items()):
        worst = min(own, key=lambda each: (RANK[each.outcome], each.run.occasion not in lapsed, each.run.is_sound))
        if worst.outcome == "verified" and worst.run.occasion in lapsed:
            yield Outcome("partial", LAPSED, worst)
        else:
            yield outcome_of(worst)


def outcome_of(result: Result) -> Outcome:
    """Return the outcome of any result, leaving lapses aside."""
    if result.outcome == "verified" and not result.run.is_sound:
        return Outcome("partial", "run broke" if result.run.breaks else "left over", result)
    if result.word == "skipped" and DOUBTFUL not in result.flags:
        return Outcome(result.outcome, result.word, result)
    return Outcome(result.outcome, outcome_word(result.outcome), result)


def outcome_on_record(record: Recorded) -> Outcome:
    """Return the outcome of a record or a sign-off."""
    if record.lapse and record.outcome != "failed":
        return Outcome("partial", LAPSED, record)
    if record.skipped and record.outcome == "verified":
        return Outcome("partial", outcome_word("partial"), record)
    return outcome_of(record)


def _by_environment(check: JudgedItem) -> dict[str, list[Result]]:
    """Return the results that count in each environment. Where a row has an outcome of its own, that is shown."""
    results = grouped(check.checks, lambda result: result.run.environment)
    for row in check.ruling.by_environment:
        if any(each.outcome != row.outcome for each in results.setdefault(row.run.environment, [row])):
            results[row.run.environment] = [row]
    return results
