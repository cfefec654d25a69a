"""A source's counts over its runs, as the shapes of a stacked chart."""

from typing import NamedTuple

from proofsite.model.published import PublishedRun
from proofsite.model.verdicts import Tally, Verdict
from proofsite.pages.renderer import Renderer

_STACK: tuple[Verdict, ...] = ("verified", "partial", "unverified", "unsupported", "failed")
_HEIGHT = 100
_AXIS = _HEIGHT + 2
# One failure among thousands must still show.
_THINNEST_FAILURE = 1.5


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


def trend_of(renderer: Renderer, source: str) -> Trend | None:
    """Return a source's chart, if the site has at least two runs of it."""
    if renderer.site is None:
        return None
    runs = [run for run in renderer.history.runs if source in run.counts]
    if len(runs) < 2:
        return None
    tallies = [run.counts[source] for run in runs]
    top = max(tally.counted for tally in tallies)
    return Trend(len(runs), runs[0], runs[-1], tallies[0], tallies[-1], top, _bands(tallies, top))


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
