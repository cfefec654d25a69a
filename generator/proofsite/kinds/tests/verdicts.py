"""What the runs of a test prove."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from proofsite.kinds.tests.cases import doubt_about, worst_of
from proofsite.kinds.tests.words import DOUBTS, WORDS, WORST_FIRST
from proofsite.model.environments import UNNAMED
from proofsite.model.facts import DOUBTFUL, FLAKY, LEFT_OUT, Item, Result, SourceFacts
from proofsite.model.grouping import grouped
from proofsite.model.report import Ruling
from proofsite.model.wording import listed

_NEXT_STEPS = {
    "passed": "",
    "skipped": "Run it.",
    "failed": "Fix the fault, and run it again.",
    "error": "Fix the error, and run it again.",
}
_HOW_IT_WENT = {"passed": "passed", "skipped": "was skipped", "failed": "failed", "error": "broke"}
_IN_EACH = " in each environment"


def ruling_for(test: Item, source: SourceFacts) -> Ruling:
    """Give a test the outcome of its worst run in each environment. A skip in one yields to a pass in another."""
    runs = _by_environment(test.results)
    results = tuple(chain.from_iterable(runs.values()))
    worsts = [worst_of(own) for own in runs.values()]
    worst = worst_of([result for result in worsts if not _is_plain_skip(result)] or worsts)
    reason, next_step = WORDS[worst.word].meaning, _NEXT_STEPS[worst.word]
    if doubt := doubt_about(worst):
        reason, next_step = DOUBTS[doubt], "Make it run and pass, so that the runner reports a plain pass."
    elif LEFT_OUT in worst.flags:
        reason = "It was deselected, or the run ended before it, and no other run has a result for it."
    if len(runs) > 1:
        reason += _where(tuple((result.word, result.run.environment) for result in worsts))
    if len(results) > len(runs):
        counts = Counter(result.word for result in results)
        each = ", ".join(f"{counts[word]} {word}" for word in WORST_FIRST if counts[word])
        reason += f" It has {len(results)} runs ({each}), and the worst one counts{_IN_EACH if len(runs) > 1 else ''}."
    if worst.outcome == "verified" and any(FLAKY in result.flags for result in results):
        reason += " It is flaky: it passed only when tried again."
    return Ruling(
        verdict=worst.outcome,
        claim=f'The runner reported "{worst.word}".',
        reason=reason,
        next_step=next_step,
        results=results,
        is_of_runs=True,
        status=worst.word,
    )


def _by_environment(results: tuple[Result, ...]) -> dict[str, Sequence[Result]]:
    if len(results) == 1:
        return {results[0].run.environment: results}
    return dict(grouped(_that_count(results), lambda result: result.run.environment))


def _is_plain_skip(result: Result) -> bool:
    return result.outcome == "unverified" and DOUBTFUL not in result.flags


@lru_cache(maxsize=256)
def _where(outcomes: tuple[tuple[str, str], ...]) -> str:
    """Return a sentence on how a test went in each environment."""
    by_word = grouped(outcomes, lambda outcome: outcome[0])
    clauses = []
    for word in filter(by_word.__contains__, WORST_FIRST):
        names = sorted(environment or UNNAMED for _, environment in by_word[word])
        clauses.append(f"{_HOW_IT_WENT[word]} on {listed(names)}")
    return f" It {'; it '.join(clauses)}."


def _that_count(results: tuple[Result, ...]) -> tuple[Result, ...]:
    """Return a test's runs without the passes that are left over, if it has any other."""
    others = [result for result in results if not _is_only_left_over(result)]
    return tuple(others) or results


def _is_only_left_over(result: Result) -> bool:
    return result.outcome == "verified" and result.run.is_left_over and not result.run.breaks
