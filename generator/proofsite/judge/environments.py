"""The environments of a source of results: that each one has reported, and how an item stands in each."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from proofsite.judge.doubts import Doubt, held
from proofsite.judge.repeats import Row
from proofsite.model.environments import Standing, lacking
from proofsite.model.facts import LEFT_OUT, Result, SourceFacts
from proofsite.model.runs import Break
from proofsite.model.verdicts import RANK, Verdict
from proofsite.model.wording import listed


def with_required_environments(source: SourceFacts) -> SourceFacts:
    """Return a source whose runs are broken if an environment that must report has no results, not even carried."""
    if not source.environments:
        return source
    reported: set[str] = set()
    for item in source.items:
        reported.update(result.run.environment for result in item.results if LEFT_OUT not in result.flags)
        if reported.issuperset(source.environments):
            return source
    missing = lacking(source.environments, reported)
    if not missing:
        return source
    breaks = tuple(Break("no environment", source.environments_place, environment=name) for name in missing)
    runs = {id(run): replace(run, breaks=run.breaks + breaks) for run in source.runs}
    items = []
    for item in source.items:
        results = tuple(replace(result, run=runs[id(result.run)]) for result in item.results)
        items.append(replace(item, results=results))
    return replace(source, runs=tuple(runs.values()), items=tuple(items))


def with_standings(row: Row, required: Sequence[str]) -> Row:
    """Return an item with how it stands in each environment. Unless it is a test, it must hold in the required ones."""
    ruling = row.ruling
    standings = _standings_of(ruling.results if ruling.is_of_runs else ruling.by_environment)
    ruling = replace(ruling, standings=standings)
    if required and ruling.verdict == "verified" and not ruling.is_of_runs:
        settled = [each.environment for each in standings if each.verdict in ("verified", "excluded")]
        if missing := lacking(required, settled):
            reason = f"Its source needs a pass on {listed(missing)}, and it has none there."
            ruling = held(ruling, Doubt(reason, "Prove it there too."))
    return Row(row.item, ruling)


def _standings_of(results: Sequence[Result]) -> tuple[Standing, ...]:
    """Return how an item stands in each environment that has a name: by its worst result there."""
    worst: dict[str, Verdict] = {}
    for result in results:
        verdict = "partial" if result.outcome == "verified" and not result.run.is_sound else result.outcome
        if (name := result.run.environment) and RANK[verdict] <= RANK[worst.get(name, verdict)]:
            worst[name] = verdict
    return _shared(tuple(worst.items()))


@lru_cache(maxsize=1024)
def _shared(verdicts: tuple[tuple[str, Verdict], ...]) -> tuple[Standing, ...]:
    return tuple(Standing(name, verdict) for name, verdict in sorted(verdicts))
