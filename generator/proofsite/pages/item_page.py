"""The page of one id."""

from functools import partial

from markupsafe import Markup

from proofsite.kinds.view import Variables, View
from proofsite.model.facts import Fields
from proofsite.model.reading_order import Neighbours
from proofsite.model.report import Group, JudgedItem
from proofsite.pages import escaping, timeline
from proofsite.pages.glossary import glossary
from proofsite.pages.page import Page
from proofsite.pages.trace_widgets import TraceWidgets
from proofsite.pages.verdict_box import ladder, verdict_box

MOST_RESTING = 50
# Without a waiver, a finding of these would only repeat the verdict.
_AS_THE_VERDICT = ("failed", "changed-since-proof")


def item_page(view: View, group: Group, item: JudgedItem, neighbours: Neighbours) -> Page:
    """Return the page of an item."""
    return Page(item.page, item.id, view.item_template, partial(_context, view, group, item, neighbours))


def _context(view: View, group: Group, item: JudgedItem, neighbours: Neighbours, pen: TraceWidgets) -> Variables:
    renderer, source, key = pen.renderer, view.source, item.key
    findings = renderer.findings.get(key, ())
    is_stated = renderer.states_verdict(item)
    # Which environments and layers there are besides its own depends on other items.
    missing = [] if pen.merges else view.missing_environments(item)
    # A test's table of runs has its environments and its files.
    has_runs = item.ruling.is_of_runs
    steps = timeline.recent_steps(renderer, key)
    return {
        "view": view,
        "item": item,
        "source": source,
        "crumbs": renderer.pieces.get(("crumbs", group.page), _crumbs, pen, view, group),
        "stepper": pen.stepper(view.noun, neighbours),
        "is_stated": is_stated,
        "verdict_box": verdict_box(pen, view, item, steps.verified_since) if is_stated else None,
        "ladder": ladder(pen, view, item),
        "layers": [layer for layer in item.layers if layer.word] if pen.merges else item.layers,
        "fields": _table_of(_details(view.own_details(item), view.other_fields(item))),
        "findings": [finding for finding in findings if finding.rule not in _AS_THE_VERDICT or finding.waiver],
        "files": "" if has_runs else _files(pen, view, item),
        "missing_environments": missing,
        "shows_environments": is_stated and bool(view.environments and (item.standings or missing)) and not has_runs,
        "has_runs": has_runs,
        "resting": view.resting_on(item) if renderer.report.claims and not pen.merges else (),
        "most_resting": MOST_RESTING,
        "mentions": renderer.docs_that_mention(item.id),
        "timeline": steps,
        "terms": glossary(view.terms_of(item)),
        **view.item_context(item),
    }


def _crumbs(pen: TraceWidgets, view: View, group: Group) -> Markup:
    """Return the links from the overview down to a group, which are the same on the pages of all its items."""
    label = group.name if pen.merges else group.label
    return pen.crumbs((view.source.label, view.source.page), (label, group.page))


def _files(pen: TraceWidgets, view: View, item: JudgedItem) -> Markup:
    """Return the names of an item's data files. Their links lead out of the site, and so suit every page."""
    names = (item.place.file, *item.other_files)
    return pen.renderer.pieces.get(("files", item.source, names), pen.files, names, view.source)


def _table_of(fields: Fields) -> Markup | None:
    """Return a table of fields. A template would take several times as long over each row."""
    if not fields:
        return None
    rows = [f"| {escaping.text(name)} | {escaping.text(value)} |" for name, value in fields.items()]
    return Markup("\n".join(["| Field | Value |", "|---|---|", *rows]))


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
