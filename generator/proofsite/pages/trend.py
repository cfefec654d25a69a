"""A source's counts over its runs, as the shapes of a stacked chart."""

from typing import NamedTuple

from proofsite.model.published import Run
from proofsite.model.verdicts import Tally, Verdict
from proofsite.pages.renderer import Edition

_STACK: tuple[Verdict, ...] = ("verified", "partial", "unverified", "unsupported", "failed")
_HEIGHT = 100


class Trend(NamedTuple):
    runs: int
    first: Run
    last: Run
    first_tally: Tally
    last_tally: Tally
    top: int
    # Each band's outline runs along its top edge and down to the axis. The highest is drawn first.
    bands: list[tuple[Verdict, str]]


def trend_of(edition: Edition, source: str) -> Trend | None:
    runs = [run for run in edition.site.history.runs if source in run.counts] if edition.site else []
    if len(runs) < 2:
        return None
    tallies = [run.counts[source] for run in runs]
    top = max(tally.counted for tally in tallies)
    heights, bands = [0.0] * len(runs), []
    for verdict in _STACK:
        counts = [getattr(tally, verdict) for tally in tallies]
        # One failure among thousands must still show.
        heights = [
            below + (max(_HEIGHT * count / top, 1.5 * (verdict == "failed")) if count else 0)
            for below, count in zip(heights, counts, strict=True)
        ]
        if any(counts):
            steps = "".join(f"V{_HEIGHT + 2 - height:.1f}h1" for height in heights)
            bands.append((verdict, f"M0 {_HEIGHT + 2}{steps}V{_HEIGHT + 2}z"))
    return Trend(len(runs), runs[0], runs[-1], tallies[0], tallies[-1], top, bands[::-1])
