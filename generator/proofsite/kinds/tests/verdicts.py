"""What the runs of a test prove."""

from collections import Counter

from proofsite.kinds.tests.cases import doubt_about, worst_of
from proofsite.kinds.tests.words import DOUBTS, WORDS, WORST_FIRST
from proofsite.model.facts import FLAKY, Item, Result, SourceFacts
from proofsite.model.report import Ruling

_NEXT_STEPS = {
    "passed": "",
    "skipped": "Run it.",
    "failed": "Fix the fault, and run it again.",
    "error": "Fix the error, and run it again.",
}


def ruling_for(test: Item, source: SourceFacts) -> Ruling:
    """Give a test the outcome of its worst run."""
    results = _that_count(test.results)
    worst = worst_of(results)
    reason, next_step = WORDS[worst.word].meaning, _NEXT_STEPS[worst.word]
    if doubt := doubt_about(worst):
        reason, next_step = DOUBTS[doubt], "Make it run and pass, so that the runner reports a plain pass."
    if len(results) > 1:
        counts = Counter(result.word for result in results)
        each = ", ".join(f"{counts[word]} {word}" for word in WORST_FIRST if counts[word])
        reason += f" It has {len(results)} runs ({each}), and the worst one counts."
    if worst.outcome == "verified" and any(FLAKY in result.flags for result in results):
        reason += " It is flaky: it passed only when tried again."
    return Ruling(
        verdict=worst.outcome,
        claim=f'The runner reported "{worst.word}".',
        reason=reason,
        next_step=next_step,
        results=results,
    )


def _that_count(results: tuple[Result, ...]) -> tuple[Result, ...]:
    """Return a test's runs without the passes that are left over, if it has any other."""
    if len(results) == 1:
        return results
    others = [result for result in results if not _is_only_left_over(result)]
    return tuple(others) or results


def _is_only_left_over(result: Result) -> bool:
    return result.outcome == "verified" and result.run.is_left_over and not result.run.breaks
