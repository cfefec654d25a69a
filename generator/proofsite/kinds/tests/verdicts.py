"""What the runs of a test prove."""

from collections import Counter

from proofsite.kinds.tests.cases import worst_of
from proofsite.kinds.tests.words import WORDS, WORST_FIRST
from proofsite.model.facts import FLAKY, Item, SourceFacts
from proofsite.model.report import Ruling

_NEXT_STEPS = {
    "passed": "",
    "skipped": "Run it.",
    "failed": "Fix the fault, and run it again.",
    "error": "Fix the error, and run it again.",
}


def ruling_for(test: Item, source: SourceFacts) -> Ruling:
    """Give a test the outcome of its worst run."""
    worst = worst_of(test.results)
    reason = WORDS[worst.word].meaning
    if len(test.results) > 1:
        counts = Counter(result.word for result in test.results)
        each = ", ".join(f"{counts[word]} {word}" for word in WORST_FIRST if counts[word])
        reason += f" It has {len(test.results)} runs ({each}), and the worst one counts."
    if worst.word == "passed" and any(FLAKY in result.flags for result in test.results):
        reason += " It is flaky: it passed only when tried again."
    return Ruling(
        verdict=worst.outcome,
        claim=f'The runner reported "{worst.word}".',
        reason=reason,
        next_step=_NEXT_STEPS[worst.word],
        results=test.results,
    )
