"""What each sort of live region holds."""

from collections.abc import Callable

from markupsafe import Markup

from proofsite.files.tree import name_key
from proofsite.kinds.catalog import kinds_by_name
from proofsite.kinds.view import NO_RESULTS
from proofsite.model import addresses
from proofsite.model.documents import Region
from proofsite.model.problems import choose_from, quoted, refusal
from proofsite.model.report import JudgedItem
from proofsite.model.verdicts import MEANINGS, Word
from proofsite.pages import escaping
from proofsite.pages.widgets import UNDECIDED, Widgets
from proofsite.rules.queries import Query, index_named, parse_query

# What a region over per-run data holds in git.
POINTER = "(see the site)"
_COLUMNS = "columns="


def content_of(widgets: Widgets, region: Region) -> str:
    """Return what a region should hold, or refuse one that names something which does not exist."""
    if region.name == "assert":
        return ""
    if region.name == "status":
        return _status(widgets, region)
    return _about_a_source(widgets, region)


def _about_a_source(widgets: Widgets, region: Region) -> str:
    report, place = widgets.renderer.report, region.place
    if not region.arguments:
        raise refusal(place, f"this `{region.name}` names no source", choose_from("", report.by_name))
    name = region.arguments[0]
    if region.name == "badge":
        return _badge(widgets, region)
    if name not in report.by_name and (content := _without_source(widgets, region, name)):
        return content
    query = parse_query(index_named(widgets.renderer.indexes, name, place), _filters_of(region), place)
    source = query.source
    if source.presence == "unread":
        return POINTER
    if source.presence != "present":
        return NO_RESULTS
    if region.name in ("summary", "link", "legend") and query.has_filter:
        raise refusal(place, f"a `{region.name}` takes no filter but `group=`", "remove the others")
    return _WRITERS[region.name](widgets, region, query)


def _without_source(widgets: Widgets, region: Region, name: str) -> str:
    """Return the content for a name that is no source but is still allowed, or nothing."""
    kind = kinds_by_name().get(name)
    if region.name == "legend" and name == "verdicts":
        return _template(widgets, "legend", words=[Word(verdict, verdict, text) for verdict, text in MEANINGS.items()])
    if region.name == "legend" and kind:
        return _template(widgets, "legend", words=kind.legend)
    if _comes_with_a_run(widgets, name):
        return NO_RESULTS if widgets.site else POINTER
    return ""


def _comes_with_a_run(widgets: Widgets, name: str) -> bool:
    """Tell whether a name is that of a per-run source which, with no `sources:`, exists only while its files do."""
    kind = kinds_by_name().get(name)
    return bool(kind and kind.options.per_run_by_default and not widgets.renderer.project.config.sources)


def _status(widgets: Widgets, region: Region) -> str:
    """Return the headline of every source. It is left to the site, so its text in git never changes."""
    if region.arguments:
        raise refusal(region.place, "a `status` is of all sources", "remove its arguments, or use `summary SOURCE`")
    if not widgets.site:
        return POINTER
    return _template(widgets, "status", views=widgets.renderer.views.values(), breaks=widgets.renderer.report.breaks)


def _badge(widgets: Widgets, region: Region) -> str:
    """Return a badge that links to its page. It is the site's own file, so its text in git never changes."""
    report, place = widgets.renderer.report, region.place
    name, *filters = region.arguments
    if len(filters) > 1 or not all(each.startswith("group=") for each in filters):
        raise refusal(place, "a `badge` takes no filter but `group=`", "remove the others")
    if name in report.by_name or not _comes_with_a_run(widgets, name):
        parse_query(index_named(widgets.renderer.indexes, name, place), filters, place)
    group = "".join(filters).removeprefix("group=")
    page = addresses.group_page(name, group) if group else addresses.source_page(name)
    if widgets.site:
        if name not in report.by_name or (group and report.group(name, group) is None):
            return NO_RESULTS
        link, image = widgets.url(page), widgets.url(addresses.badge_of(page))
    else:
        project = widgets.renderer.project
        if not project.site_url:
            raise refusal(place, "a `badge` shows a file of the published site", "set `site_url` in the config")
        link, image = (escaping.attribute(project.address_of(path)) for path in (page, addresses.badge_of(page)))
    label = escaping.attribute(f"How much of {group or name} is verified")
    return Markup(f'<a href="{link}"><img src="{image}" alt="{label}"></a>')


def _filters_of(region: Region) -> tuple[str, ...]:
    if region.name == "table":
        return tuple(argument for argument in region.arguments[1:] if not argument.startswith(_COLUMNS))
    if region.name != "link":
        return region.arguments[1:]
    if len(region.arguments) < 2:
        raise refusal(region.place, "this `link` names no id", "write `link SOURCE ID`")
    return region.arguments[2:]


def _template(widgets: Widgets, name: str, **context: object) -> str:
    return widgets.renderer.templates.render(f"regions/{name}.md", {"pen": widgets, "site": widgets.site, **context})


def _summary(widgets: Widgets, region: Region, query: Query) -> str:
    source = query.source
    view = widgets.renderer.views[source.name]
    group = widgets.renderer.report.group(source.name, query.group) if query.group else None
    if region.is_block:
        return _template(
            widgets, "summary", view=view, source=source, figures=widgets.renderer.figures_of(source, group)
        )
    if group:
        line = f"{group.tally.verified} of {group.tally.counted} verified"
    else:
        line = widgets.renderer.summary_lines[source.name]
    if source.provisional:
        line += " (before this run's results)"
    return escaping.text(line)


def _count(widgets: Widgets, region: Region, query: Query) -> str:
    return str(len(query.items()))


def _table(widgets: Widgets, region: Region, query: Query) -> str:
    items = query.items()
    view = widgets.renderer.views[query.source.name]
    has_titles = any(item.title for item in items)
    columns = _columns_of(region, query)
    rows = ([_cell(widgets, query, item, column) for column in columns] for item in items)
    context = {"items": items, "has_titles": has_titles, "columns": columns, "rows": rows}
    return _template(widgets, "table", view=view, source=query.source, **context)


def _columns_of(region: Region, query: Query) -> list[str]:
    columns = []
    for argument in region.arguments[1:]:
        if argument.startswith(_COLUMNS):
            columns += [name.strip() for name in argument.removeprefix(_COLUMNS).split(",")]
    for name in columns:
        query.index.values.refuse_unknown(name, region.place)
    return columns


def _cell(widgets: Widgets, query: Query, item: JudgedItem, column: str) -> str:
    role, value = query.index.values.role_of(column), query.index.values_of(item).get(name_key(column), "")
    if role == "id":
        return widgets.item(item)
    if role == "verdict":
        return widgets.verdict(item)
    if role == "basis" and not widgets.renderer.states_verdict(item):
        return UNDECIDED
    if role in ("title", "text") and widgets.renderer.views[item.source].titles_are_prose:
        return widgets.prose(value, item.source)
    return value


def _link(widgets: Widgets, region: Region, query: Query) -> str:
    name, source = region.arguments[1], query.source
    item = widgets.renderer.report.find(region.place, name, source.name, query.group)
    if item is None:
        raise refusal(region.place, f"{source.name} has no id {quoted(name)}", query.index.ids.remedy_for(name))
    return Markup(f"{widgets.item(item)} ({widgets.verdict(item)})")


def _legend(widgets: Widgets, region: Region, query: Query) -> str:
    return _template(widgets, "legend", words=query.source.vocabulary.legend)


_WRITERS: dict[str, Callable[[Widgets, Region, Query], str]] = {
    "summary": _summary,
    "count": _count,
    "table": _table,
    "link": _link,
    "legend": _legend,
}
