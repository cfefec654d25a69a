"""The content of live regions, and documents with their regions refreshed."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from proofsite.kinds import levels, tasks, tests, validation
from proofsite.kinds.queries import Query, parse_query, source_named
from proofsite.model.documents import Region
from proofsite.model.problems import Problems, choose_from, quoted, refusal
from proofsite.model.report import Word
from proofsite.model.verdicts import MEANINGS
from proofsite.pages import escaping
from proofsite.pages.figures import Figures, summary_line
from proofsite.pages.widgets import Pen

POINTER = "(see the site)"
NO_RESULTS = "no results in this run"

_LEGENDS = {
    "ledger": levels.LEGEND,
    "plan": tasks.LEGEND,
    "validation": validation.LEGEND,
    "tests": tests.LEGEND,
    "verdicts": tuple(Word(verdict, verdict, meaning) for verdict, meaning in MEANINGS.items()),
}


class Refresh(NamedTuple):
    region: Region
    old: str
    new: str

    @property
    def is_stale(self) -> bool:
        return self.old.replace("\r\n", "\n") != self.new.replace("\r\n", "\n")


def refreshes(pen: Pen, text: str, regions: Iterable[Region]) -> list[Refresh]:
    problems, found = Problems(), []
    for region in regions:
        with problems.gathered():
            found.append(Refresh(region, text[slice(*region.inner)], _laid_out(region, _content(pen, region))))
    problems.raise_any()
    return found


def refreshed(text: str, fresh: Sequence[Refresh], keep_markers: bool = True) -> str:
    """Every character outside the regions is kept."""
    parts, position = [], 0
    for refresh in fresh:
        if refresh.is_stale or not keep_markers:
            start, end = refresh.region.inner if keep_markers else refresh.region.outer
            is_listed_block = (
                refresh.region.is_block
                and not keep_markers
                and text[text.rfind("\n", 0, start) + 1 : start].strip(" \t>")
            )
            # Without its marker, a list item must not start with a blank line.
            parts += [text[position:start], refresh.new.lstrip(" \t\r\n>") if is_listed_block else refresh.new]
            position = end
    return "".join([*parts, text[position:]])


def _laid_out(region: Region, content: str) -> str:
    if not region.is_block:
        return content
    # Blank lines part a table from the markers, which would otherwise take it into their HTML block.
    lines = ["", *re.sub(r"\n{3,}", "\n\n", content.strip()).split("\n"), ""]
    if region.name in ("count", "link"):
        lines = [content]
    body = "".join(f"{region.indent}{line}".rstrip() + region.newline for line in lines)
    return region.newline + body + region.indent


def _content(pen: Pen, region: Region) -> str:
    report, place = pen.edition.report, region.place
    if region.name == "assert":
        return ""
    if not region.arguments:
        raise refusal(place, f"this `{region.name}` names no source", choose_from("", report.by_name))
    name, *arguments = region.arguments
    if region.name == "legend" and name in _LEGENDS and name not in report.by_name:
        return _template(pen, "legend", words=_LEGENDS[name])
    if name == "tests" and not pen.edition.project.config.sources and name not in report.by_name:
        return NO_RESULTS if pen.site else POINTER
    source = source_named(report, name, place)
    if region.name == "link" and not arguments:
        raise refusal(place, "this `link` names no id", "write `link SOURCE ID`")
    query = parse_query(source, arguments[region.name == "link" :], place)
    if source.presence != "present":
        return POINTER if source.presence == "unread" else NO_RESULTS
    if region.name in ("summary", "link", "legend") and query != Query(source, query.group):
        raise refusal(place, f"a `{region.name}` takes no filter but `group=`", "remove the others")
    return _WRITERS[region.name](pen, region, query)


def _template(pen: Pen, name: str, **context: object) -> str:
    return pen.edition.templates.render(f"regions/{name}.md", {"pen": pen, "site": pen.site, **context})


def _summary(pen: Pen, region: Region, query: Query) -> str:
    group = pen.edition.report.group(query.source.name, query.group) if query.group else None
    figures = Figures.of(query.source, group)
    if region.is_block:
        return _template(pen, "summary", source=query.source, figures=figures)
    line = f"{figures.tally.verified} of {figures.tally.counted} verified" if group else summary_line(query.source)
    return escaping.text(line + " (before this run's results)" * query.source.provisional)


def _count(pen: Pen, region: Region, query: Query) -> str:
    return str(len(query.items))


def _table(pen: Pen, region: Region, query: Query) -> str:
    items = query.items
    return _template(pen, "table", source=query.source, items=items, has_titles=any(item.title for item in items))


def _link(pen: Pen, region: Region, query: Query) -> str:
    name, source = region.arguments[1], query.source
    item = pen.edition.report.find(region.place, name, source.name, query.group)
    if item is None:
        remedy = choose_from(name, (each.id for each in source.items))
        raise refusal(region.place, f"{source.name} has no id {quoted(name)}", remedy)
    return Markup(f"{pen.item(item)} ({pen.mark(item.verdict)})")


def _legend(pen: Pen, region: Region, query: Query) -> str:
    return _template(pen, "legend", words=query.source.legend)


_WRITERS: dict[str, Callable[[Pen, Region, Query], str]] = {
    "summary": _summary,
    "count": _count,
    "table": _table,
    "link": _link,
    "legend": _legend,
}
