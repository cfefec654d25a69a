"""A source's counts over its runs, as the shapes of a stacked chart."""

from collections.abc import Iterator
from typing import NamedTuple

from proofsite.model.published import PublishedRun
from proofsite.model.report import Source, tallies_by_environment
from proofsite.model.verdicts import Tally, Verdict
from proofsite.pages.renderer import Renderer

_Counts = list[tuple[PublishedRun, Tally]]

_STACK: tuple[Verdict, ...] = ("verified", "partial", "unverified", "unsupported", "failed")
_HEIGHT = 100
_AXIS = _HEIGHT + 2
# One failure among thousands must still show.
_THINNEST_FAILURE = 1.5


class TrendStep(NamedTuple):
    """One run in a chart."""

    run: PublishedRun
    tally: Tally

    @property
    def label(self) -> str:
        """Its day, commit and counts."""
        when = f"{self.run.time:%Y-%m-%d} {self.run.commit[:7]}".strip()
        if self.run.modified:
            when += " with local changes"
        failures = f", {self.tally.failed:,} failed" if self.tally.failed else ""
        return f"{when}: {self.tally.verified:,} of {self.tally.counted:,}{failures}"


class Trend(NamedTuple):
    """The chart of one source."""

    runs: int
    first: PublishedRun
    last: PublishedRun
    first_tally: Tally
    last_tally: Tally
    top: int
    # Each band's outline runs along its top edge and down to the axis. The highest is drawn first.
    bands: list[tuple[Verdict, str]]
    steps: list[TrendStep]


def trend_of(renderer: Renderer, name: str) -> Trend | None:
    """Return a source's chart, if the site has at least two runs of it."""
    if renderer.site is None:
        return None
    counts = [(run, tally) for run, tally, _ in _figures(renderer, name)]
    source = renderer.report.by_name[name]
    return _trend(_up_to_date(renderer, source, counts, source.tally))


def trends_by_environment(renderer: Renderer, source: Source) -> dict[str, Trend]:
    """Return the chart of each environment that a source has had results in for at least two runs."""
    if renderer.site is None:
        return {}
    runs = [(run, environments) for run, _, environments in _figures(renderer, source.name)]
    trends = {}
    for name, tally in tallies_by_environment(source, source.items).items():
        counts = [(run, own[name]) for run, own in runs if name in own]
        if trend := _trend(_up_to_date(renderer, source, counts, tally)):
            trends[name] = trend
    return trends


def _figures(renderer: Renderer, name: str) -> Iterator[tuple[PublishedRun, Tally, dict[str, Tally]]]:
    """Yield each run of a source with its counts, and those of its environments. Late results have their own commit."""
    for number, run in enumerate(renderer.history.runs):
        if name in run.counts:
            yield run, run.counts[name], run.environments.get(name, {})
        elif name in run.late_counts:
            yield renderer.span(number, name).run, run.late_counts[name], run.late_environments.get(name, {})


def _up_to_date(renderer: Renderer, source: Source, counts: _Counts, shown: Tally) -> _Counts:
    """Return counts that end with those on the page. A history from an older release has none for late results."""
    if source.presence != "carried" or not counts or counts[-1][1] == shown:
        return counts
    latest = renderer.span(len(renderer.history.runs) - 1, source.name)
    return [*counts, (latest.run, shown)]


def _trend(counts: _Counts) -> Trend | None:
    if len(counts) < 2 or not any(tally.counted for _, tally in counts):
        return None
    runs, tallies = [run for run, _ in counts], [tally for _, tally in counts]
    top = max(tally.counted for tally in tallies)
    steps = [TrendStep(run, tally) for run, tally in counts]
    return Trend(len(runs), runs[0], runs[-1], tallies[0], tallies[-1], top, _bands(tallies, top), steps)


def _bands(tallies: list[Tally], top: int) -> list[tuple[Verdict, str]]:
    heights = [0.0] * len(tallies)
    bands: list[tuple[Verdict, str]] = []
    for verdict in _STACK:
        for position, tally in enumerate(tallies):
            heights[position] += _thickness(verdict, tally.count(verdict), top)
        if any(tally.count(verdict) for tally in tallies):
            edge = "".join(f"V{_AXIS - height:.1f}h1" for height in heights)
            bands.insert(0, (verdict, f"M0 {_AXIS}{edge}V{_AXIS}z"))
    return bands


def _thickness(verdict: Verdict, count: int, top: int) -> float:
    if not count:
        return 0
    thickness = _HEIGHT * count / top
    if verdict == "failed":
        return max(thickness, _THINNEST_FAILURE)
    return thickness
