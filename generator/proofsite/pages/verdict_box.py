"""The top of an id's page: its verdict in words, and its ladder of proof.

Thousands of pages share each of these, so each is rendered once. A template here is given only what its result is
looked up by, and so cannot show one item's verdict on another's page.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from markupsafe import Markup
from msgspec import Struct

from proofsite.kinds.catalog import kind_named
from proofsite.kinds.claims.records import renewal
from proofsite.kinds.view import View
from proofsite.model.report import JudgedItem
from proofsite.model.verdicts import Verdict
from proofsite.pages.failures import message_of
from proofsite.pages.templates import Templates
from proofsite.pages.timeline import recent_steps
from proofsite.pages.trace_widgets import TraceWidgets


class _Box(Struct, frozen=True, gc=False):
    """All that the box of a verdict says."""

    verdict: Verdict
    mark: Markup
    standing: str
    is_carried: bool
    # When it became verified, or first failed.
    since: Markup | None
    reason: str
    message: str
    # Each has a label, a text and links.
    asides: tuple[tuple[str, str, Markup | None], ...]
    has_basis: bool
    claim: str
    next_step: str
    renewal: str


class _Rung(NamedTuple):
    """One step of the ladder of proof, as an item's page draws it."""

    label: str
    # Where it is, seen from the item's own rung.
    position: Literal["below", "here", "above"]
    # The item claims this rung, and has not earned it.
    claimed: bool


def verdict_box(pen: TraceWidgets, view: View, item: JudgedItem) -> Markup:
    """Return the box with an item's verdict, its reason and what would raise it."""
    ruling = item.ruling
    since, message = None, ""
    if pen.site and ruling.verdict == "verified":
        since = _first_pass(pen, item)
    elif pen.site and ruling.verdict == "failed":
        since = _first_failure(pen, item)
        # Its notes have a section of their own.
        message = "" if view.failure_message(item) == item.notes else message_of(view, item)
    box = _Box(
        verdict=ruling.verdict,
        mark=pen.mark(ruling.verdict),
        standing=pen.standing_of_proof(item),
        is_carried=view.source.presence == "carried",
        since=since,
        reason=item.reason,
        message=message,
        asides=_asides(pen, view, item),
        has_basis=bool(ruling.basis),
        claim=ruling.claim,
        next_step=ruling.next_step,
        renewal=renewal(view.report, item),
    )
    return _drawn_box(pen.renderer.templates, box, pen.site)


def ladder(pen: TraceWidgets, view: View, item: JudgedItem) -> Markup | None:
    """Return the picture of an item's ladder of proof, which only the site shows."""
    ruling = item.ruling
    if not pen.site or not ruling.rung or ruling.verdict in ("failed", "excluded", "unsupported"):
        return None
    return _drawn_ladder(pen.renderer.templates, view.source.kind, ruling.verdict, ruling.rung, view.claimed_rung(item))


def _first_pass(pen: TraceWidgets, item: JudgedItem) -> Markup | None:
    steps = recent_steps(pen.renderer, item.key)
    return pen.when(steps.verified_since) if steps and steps.verified_since else None


def _first_failure(pen: TraceWidgets, item: JudgedItem) -> Markup | None:
    renderer = pen.renderer
    if len(renderer.history.runs) <= 1:
        return None
    return pen.during(renderer.span(renderer.onsets.of_failure(item), item.source))


def _asides(pen: TraceWidgets, view: View, item: JudgedItem) -> tuple[tuple[str, str, Markup | None], ...]:
    # In git, one new row would change the page of every row that it has to do with.
    if not pen.site:
        return ()
    asides = []
    for aside in view.asides(item):
        asides.append((aside.label, aside.text, pen.aside_items(aside.items) if aside.items else None))
    return tuple(asides)


@lru_cache(maxsize=256)
def _drawn_box(templates: Templates, box: _Box, site: bool) -> Markup:
    return Markup(templates.render("parts/verdict.md", {"box": box, "site": site}).strip())


@lru_cache(maxsize=64)
def _drawn_ladder(templates: Templates, kind: str, verdict: Verdict, earned: str, claimed: str) -> Markup:
    rungs = []
    position: Literal["below", "above"] = "below"
    for name, label in kind_named(kind).ladder.items():
        if name == earned:
            rungs.append(_Rung(label, "here", claimed=False))
            position = "above"
        else:
            rungs.append(_Rung(label, position, claimed=name == claimed))
    return Markup(templates.render("parts/ladder.html", {"verdict": verdict, "rungs": rungs}).strip())
