"""The page of one id."""

from functools import lru_cache, partial
from typing import Literal, NamedTuple

from markupsafe import Markup

from proofsite.kinds.catalog import kind_named
from proofsite.kinds.claims.records import renewal
from proofsite.kinds.view import Variables, View
from proofsite.model.facts import Fields
from proofsite.model.reading_order import Neighbours
from proofsite.model.report import Group, JudgedItem
from proofsite.model.verdicts import Verdict
from proofsite.pages import timeline
from proofsite.pages.failures import message_of
from proofsite.pages.links import Links
from proofsite.pages.onsets import onset_of_failure
from proofsite.pages.page import Page
from proofsite.pages.renderer import Renderer
from proofsite.pages.templates import Templates

MOST_RESTING = 50
# Without a waiver, a finding of these would only repeat the verdict.
_AS_THE_VERDICT = ("failed", "changed-since-proof")
_NO_FAILURE: Variables = {"onset": None, "message": ""}


class Rung(NamedTuple):
    """One step of the ladder of proof, as an item's page draws it."""

    label: str
    # Where it is, seen from the item's own rung.
    position: Literal["below", "here", "above"]
    # The item claims this rung, and has not earned it.
    claimed: bool


def item_page(view: View, group: Group, item: JudgedItem, neighbours: Neighbours) -> Page:
    """Return the page of an item."""
    return Page(item.page, item.id, view.item_template, partial(_context, view, group, item, neighbours))


def _context(view: View, group: Group, item: JudgedItem, neighbours: Neighbours, links: Links) -> Variables:
    renderer, source = links.renderer, view.source
    findings = renderer.findings.get(item.key, ())
    is_stated = renderer.states_verdict(item)
    # Which environments and layers there are besides its own depends on other items.
    missing = [] if links.merges else view.missing_environments(item)
    # A test's table of runs has its environments and its files.
    has_runs = item.ruling.is_of_runs
    return {
        "view": view,
        "item": item,
        "source": source,
        "crumbs": links.crumbs((source.label, source.page), (group.name if links.merges else group.label, group.page)),
        "stepper": links.stepper(view.noun, neighbours),
        "is_stated": is_stated,
        "layers": [layer for layer in item.layers if layer.word] if links.merges else item.layers,
        **(_failure_context(renderer, view, item) if item.verdict == "failed" and renderer.site else _NO_FAILURE),
        # In git, one new row would change the page of every row that it has to do with.
        "asides": view.asides(item) if links.site else (),
        "renewal": renewal(renderer.report, item),
        "ladder": _ladder(renderer, view, item),
        "fields": _details(view.own_details(item), view.other_fields(item)),
        "findings": [finding for finding in findings if finding.rule not in _AS_THE_VERDICT or finding.waiver],
        "files": "" if has_runs else links.files((item.place.file, *item.other_files), source),
        "missing_environments": missing,
        "shows_environments": is_stated and bool(view.environments and (item.standings or missing)) and not has_runs,
        "has_runs": has_runs,
        "resting": view.resting_on(item) if renderer.report.claims and not links.merges else (),
        "most_resting": MOST_RESTING,
        "mentions": renderer.docs_that_mention(item.id),
        "timeline": timeline.recent_steps(renderer, item.key),
        **view.item_context(item),
    }


def _failure_context(renderer: Renderer, view: View, item: JudgedItem) -> Variables:
    """Return since when an item fails, and with what message. Its notes have a section of their own."""
    onset = onset_of_failure(renderer, item)
    has_past = len(renderer.history.runs) > 1
    return {
        "onset": renderer.span(onset, item.source) if has_past else None,
        "message": "" if view.failure_message(item) == item.notes else message_of(view, item),
    }


def _ladder(renderer: Renderer, view: View, item: JudgedItem) -> Markup:
    """Return the picture of an item's ladder of proof, which only the site shows."""
    if not renderer.site or not item.ruling.rung or item.verdict in ("failed", "excluded", "unsupported"):
        return Markup()
    return _drawn_ladder(renderer.templates, view.source.kind, item.verdict, item.ruling.rung, view.claimed_rung(item))


@lru_cache(maxsize=64)
def _drawn_ladder(templates: Templates, kind: str, verdict: Verdict, earned: str, claimed: str) -> Markup:
    """Draw a ladder. There are only a few different ones, and each would be a quarter of its page's work."""
    rungs = []
    position: Literal["below", "above"] = "below"
    for name, label in kind_named(kind).ladder.items():
        if name == earned:
            rungs.append(Rung(label, "here", claimed=False))
            position = "above"
        else:
            rungs.append(Rung(label, position, claimed=name == claimed))
    return Markup(templates.render("parts/ladder.html", {"verdict": verdict, "rungs": rungs}).strip())


def _details(own: Fields, others: Fields) -> Fields:
    details = {name: value for name, value in own.items() if value}
    for name, value in others.items():
        # A `key=value` pair from the notes goes by its key alone, unless a column has that name.
        key = name.removeprefix("notes.")
        if key in own or key in others:
            details[name] = value
        else:
            details[key] = value
    return details
