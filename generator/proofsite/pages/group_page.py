"""The page of a domain, a subsystem or any other group."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from proofsite.kinds.dependencies import systems_needed
from proofsite.model import addresses
from proofsite.model.details import Event
from proofsite.model.report import Group, Item, Source
from proofsite.pages import plan_map
from proofsite.pages.figures import GROUP_NOUNS, Figures
from proofsite.pages.page import Context, Page, Part, split
from proofsite.pages.renderer import Edition, grouped
from proofsite.pages.widgets import Pen

ROWS_PER_PAGE = 500
TASKS_PER_PAGE = 100


class Pipeline(NamedTuple):
    name: str
    witnesses: list[Item]
    relying: int
    # Witnesses in other domains are not listed: one new row there would change this page too.
    witnessed_elsewhere: bool


def group_pages(edition: Edition, source: Source, group: Group) -> Iterator[Page]:
    is_plan = source.kind == "plan"
    for path, part in split(edition, group.page, group.items, TASKS_PER_PAGE if is_plan else ROWS_PER_PAGE):
        template = "pages/subsystem.md" if is_plan else "pages/group.md"
        yield Page(path, group.label, template, partial(_context, source, group, part))
    for path, ids in group.clashes.items():
        yield Page(path, " or ".join(ids), "pages/clash.md", partial(_clash, source, group, ids))


def _context(source: Source, group: Group, part: Part[Item], pen: Pen) -> Context:
    edition, is_first = pen.edition, part.number == 1
    context: Context = {
        "source": source,
        "group": group,
        "part": part,
        "crumbs": pen.crumbs((source.name, source.page)),
        "group_noun": GROUP_NOUNS[source.kind] if source.native else "group",
        "badge": addresses.badge_of(group.page),
        "figures": Figures.of(source, group),
        "failed": [item for item in group.items if item.verdict == "failed"] if is_first else [],
        "has_titles": any(item.title for item in part.entries),
        "pipelines": _pipelines(edition, group) if is_first else [],
        "findings": edition.group_findings.get((source.name, group.name.casefold()), ()),
        "files": pen.files(
            [group.system.place.file] if group.system else sorted({item.place.file for item in group.items}),
            source.name,
        ),
    }
    if source.kind == "plan":
        needs = systems_needed(edition.report, group)
        needed_by = edition.systems_needing.get((source.name, group.name), [])
        context |= {"system": group.system, "needs": needs, "needed_by": needed_by}
        context["neighbourhood"] = plan_map.neighbourhood(edition, group, needs, needed_by) if pen.site else None
    return context


def _pipelines(edition: Edition, group: Group) -> list[Pipeline]:
    events = [(item, item.detail) for item in group.items if isinstance(item.detail, Event)]
    names = {name.casefold(): name for _, event in reversed(events) for name in (event.shared, event.pipeline) if name}
    witnesses = grouped((event.pipeline.casefold(), item) for item, event in events if item.is_witness)
    relying = grouped((event.shared.casefold(), item) for item, event in events if item.status == "pipeline")
    return [
        Pipeline(
            name,
            witnesses.get(key, []),
            len(relying.get(key, ())),
            key in relying and (group.source, key) in edition.witnessed,
        )
        for key, name in sorted(names.items())
    ]


def _clash(source: Source, group: Group, ids: list[str], pen: Pen) -> Context:
    return {
        "crumbs": pen.crumbs((source.name, source.page), (group.label, group.page)),
        "items": [pen.edition.report.by_key[source.name, group.name, name] for name in ids],
    }
