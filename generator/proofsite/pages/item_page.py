"""The page of one id."""

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import asdict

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


class Shared(Struct, frozen=True, gc=False):
    """The parts of an item's page that many others have too."""

    crumbs: Markup
    # None if the page leaves the verdict to the site.
    verdict_box: Markup | None
    ladder: Markup | None
    terms: Markup
    files: Markup | None


class ItemContext(Struct, frozen=True):
    """Gives the variables of an item's page."""

    view: View
    group: Group
    item: JudgedItem
    neighbours: Neighbours

    def __call__(self, pen: TraceWidgets) -> Variables:
        """Return them all."""
        view, item = self.view, self.item
        shared = self.shared(pen)
        return {
            "view": view,
            "item": item,
            "source": view.source,
            "stepper": pen.stepper(view.noun, self.neighbours),
            "is_stated": shared.verdict_box is not None,
            "fields": table_of(self.fields()),
            "most_resting": MOST_RESTING,
            **asdict(shared),
            **self.sections(pen),
            **view.item_context(item),
        }

    def shared(self, pen: TraceWidgets) -> Shared:
        """Return the parts that are made once for many pages."""
        view, group, item = self.view, self.group, self.item
        renderer = pen.renderer
        return Shared(
            crumbs=renderer.pieces.get(("crumbs", group.page), _crumbs, pen, view, group),
            verdict_box=verdict_box(pen, view, item) if renderer.states_verdict(item) else None,
            ladder=ladder(pen, view, item),
            terms=glossary(view.terms_of(item)),
            # A test's table of runs has its files.
            files=None if item.ruling.is_of_runs else _files(pen, view, item),
        )

    def sections(self, pen: TraceWidgets) -> Variables:
        """Return the variables of the sections that only some pages have. Each is false where a page lacks that."""
        view, item = self.view, self.item
        renderer, ruling, key = pen.renderer, item.ruling, item.key
        findings = renderer.findings.get(key, ())
        # Which environments and layers there are besides its own depends on other items.
        missing = [] if pen.merges else view.missing_environments(item)
        # A test's table of runs has its environments.
        has_environments = bool(view.environments and (ruling.standings or missing)) and not ruling.is_of_runs
        return {
            "layers": [layer for layer in ruling.layers if layer.word] if pen.merges else ruling.layers,
            "has_runs": ruling.is_of_runs,
            "shows_environments": has_environments and renderer.states_verdict(item),
            "missing_environments": missing,
            "resting": view.resting_on(item) if renderer.report.claims and not pen.merges else (),
            "findings": [finding for finding in findings if finding.rule not in _AS_THE_VERDICT or finding.waiver],
            "repeats": ruling.repeats,
            "mentions": renderer.docs_that_mention(item.id),
            "timeline": timeline.recent_steps(renderer, key),
        }

    def fields(self) -> Fields:
        """Return the fields that the page lists under Details."""
        return _details(self.view.own_details(self.item), self.view.other_fields(self.item))


def item_page(view: View, group: Group, item: JudgedItem, neighbours: Neighbours) -> Page:
    """Return the page of an item."""
    return Page(item.page, item.id, view.item_template, ItemContext(view, group, item, neighbours))


def _crumbs(pen: TraceWidgets, view: View, group: Group) -> Markup:
    """Return the links from the overview down to a group, which are the same on the pages of all its items."""
    label = group.name if pen.merges else group.label
    return pen.crumbs((view.source.label, view.source.page), (label, group.page))


def _files(pen: TraceWidgets, view: View, item: JudgedItem) -> Markup:
    """Return the names of an item's data files. Their links lead out of the site, and so suit every page."""
    names = (item.place.file, *item.other_files)
    return pen.renderer.pieces.get(("files", item.source, names), pen.files, names, view.source)


def table_of(fields: Fields) -> Markup | None:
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
