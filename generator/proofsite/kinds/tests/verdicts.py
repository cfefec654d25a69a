"""What the runs of a test prove."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from proofsite.kinds.tests.cases import doubt_about, worst_of
from proofsite.kinds.tests.words import DOUBTS, WORDS, WORST_FIRST
from proofsite.model.environments import UNNAMED
from proofsite.model.facts import DOUBTFUL, FLAKY, LEFT_OUT, Item, Result, SourceFacts
from proofsite.model.grouping import grouped
from proofsite.model.problems import Place
from proofsite.model.report import Ruling
from proofsite.model.runs import Run
from proofsite.model.verdicts import Verdict
from proofsite.model.wording import listed

# A run's word, outcome, flags and environment.
_Outcome = tuple[str, Verdict, frozenset[str], str]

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
    results = _that_count(test.results)
    outcomes = [(result.word, result.outcome, result.flags, result.run.environment) for result in results]
    return replace(_explained(tuple(outcomes)), results=results)


@lru_cache(maxsize=1024)
def _explained(outcomes: tuple[_Outcome, ...]) -> Ruling:
    """Return the ruling for a test's runs, but for those themselves. Most tests went just as many others did."""
    results = [
        Result(check="test", word=word, outcome=outcome, flags=flags, run=Run("", environment=name), place=Place(""))
        for word, outcome, flags, name in outcomes
    ]
    runs = grouped(results, lambda result: result.run.environment)
    worsts = [worst_of(own) for own in runs.values()]
    worst = worst_of([result for result in worsts if not _is_plain_skip(result)] or worsts)
    reason, next_step = WORDS[worst.word].meaning, _NEXT_STEPS[worst.word]
    if doubt := doubt_about(worst):
        reason, next_step = DOUBTS[doubt], "Make it run and pass, so that the runner reports a plain pass."
    elif LEFT_OUT in worst.flags:
        reason = "It was deselected, or the run ended before it, and no other run has a result for it."
    if len(runs) > 1:
        reason += _where(worsts)
    if len(results) > len(runs):
        counts = Counter(result.word for result in results)
        each = ", ".join(f"{counts[word]} {word}" for word in WORST_FIRST if counts[word])
        reason += f" It has {len(results)} runs ({each}), and the worst one counts{_IN_EACH if len(runs) > 1 else ''}."
    if worst.outcome == "verified" and any(FLAKY in result.flags for result in results):
        reason += " It is flaky: it passed only when tried again."
    claim = f'The runner reported "{worst.word}".'
    return Ruling(
        verdict=worst.outcome, claim=claim, reason=reason, next_step=next_step, is_of_runs=True, status=worst.word
    )


def _is_plain_skip(result: Result) -> bool:
    return result.outcome == "unverified" and DOUBTFUL not in result.flags


def _where(worsts: Sequence[Result]) -> str:
    """Return a sentence on how a test went in each environment."""
    by_word = grouped(worsts, lambda result: result.word)
    clauses = []
    for word in filter(by_word.__contains__, WORST_FIRST):
        names = sorted(result.run.environment or UNNAMED for result in by_word[word])
        clauses.append(f"{_HOW_IT_WENT[word]} on {listed(names)}")
    return f" It {'; it '.join(clauses)}."


def _that_count(results: tuple[Result, ...]) -> tuple[Result, ...]:
    """Return a test's runs without the passes that are left over, if it has any other."""
    others = [result for result in results if not (result.run.is_left_over and _is_an_unbroken_pass(result))]
    return tuple(others) or results


def _is_an_unbroken_pass(result: Result) -> bool:
    return result.outcome == "verified" and not result.run.breaks
