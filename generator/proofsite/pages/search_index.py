"""The lists of ids and of docs behind search, the short link and the explorer."""

import html
import re
from collections.abc import Iterator, Sequence

from proofsite.kinds.view import View
from proofsite.model import addresses
from proofsite.model.grouping import grouped
from proofsite.model.report import Group, JudgedItem
from proofsite.model.wording import word_or_empty
from proofsite.pages.renderer import Renderer
from proofsite.pages.summary_pages import summary_pages

DocSection = tuple[str, str, str]  # address, title, text
_Facets = tuple[tuple[str, str], ...]

_HEADING = re.compile(r'<h[1-3] id="([^"]*)"[^>]*>(.*?)</h[1-3]>', re.DOTALL)
_NOT_TEXT = re.compile(r'<a class="headerlink".*?</a>|<(script|style|svg)\b.*?</\1>|<!--.*?-->', re.DOTALL)
_TAG = re.compile(r"<[^>]*>")


def indexed_groups(renderer: Renderer) -> Iterator[tuple[Group, Sequence[JudgedItem]]]:
    """Yield each group with its items, in the order that the indexes share. Pages list them in the same."""
    for view in renderer.views.values():
        for group in view.order.groups:
            yield group, view.order.items(group)


def items_index(renderer: Renderer) -> dict[str, object]:
    """Return the groups with their items. Items that can be filtered alike share one set of facets."""
    assert renderer.site
    facet_numbers: dict[_Facets, int] = {}
    groups = []
    for group, members in indexed_groups(renderer):
        items = []
        for item in members:
            number = facet_numbers.setdefault(_facets(renderer, group, item), len(facet_numbers))
            items.append((item.id, item.title, number, _slug(item)))
        groups.append((group.source, group.name, group.title, addresses.folder_of(group.page), items))
    views = [page for page in summary_pages(renderer) if page.path.startswith(f"{addresses.OWN}/")]
    ending = "/" if renderer.site.directory_urls else ".html"
    return {
        "ending": ending,
        "explorer": addresses.url_of(addresses.EXPLORER, renderer.site.directory_urls),
        "views": [(page.title, addresses.folder_of(page.path)) for page in views],
        "sources": [_about_source(view) for view in renderer.views.values()],
        "groups": groups,
        "facets": list(facet_numbers),
        "former": list(_former_ids(renderer)),
    }


def doc_sections(url: str, title: str, content: str) -> Iterator[DocSection]:
    """Yield the text of a hand-written page, split at its headings."""
    opening, *rest = _HEADING.split(content)
    title = _plain(title)
    if _plain(opening):
        yield url, title, _plain(opening)
    for start in range(0, len(rest), 3):
        anchor, heading, body = rest[start : start + 3]
        label = _plain(heading)
        if label != title:
            label = f"{title} › {label}"
        yield f"{url}#{anchor}", label, _plain(body)


def _about_source(view: View) -> dict[str, object]:
    source = view.source
    return {
        "name": source.name,
        "label": source.label,
        "isCarried": source.presence == "carried",
        "hasProse": view.titles_are_prose,
        "layers": [(name, view.layer_label(name)) for name in source.layers],
        "labels": view.facet_labels(),
    }


def _slug(item: JudgedItem) -> str:
    """Return an item's slug, or nothing if the script can work it out from the id."""
    slug = item.page.rpartition("/")[2].removesuffix(".md")
    if slug == item.id.lower():
        return ""
    return slug


def _facets(renderer: Renderer, group: Group, item: JudgedItem) -> _Facets:
    facets = [("verdict", item.verdict), ("status", word_or_empty(item.status))]
    facets += renderer.views[item.source].facets(item, group)
    for layer in item.layers:
        facets.append(("layer", f"{layer.name}:{layer.verdict}"))
        facets.append(("word", f"{layer.name}:{word_or_empty(layer.word)}"))
    for each in item.standings:
        facets.append(("environment", f"{each.environment}:{each.verdict}"))
    for finding in renderer.findings.get(item.key, ()):
        facets.append(("finding", finding.rule))
    return tuple(facets)


def _former_ids(renderer: Renderer) -> Iterator[tuple[str, str, str, str, str]]:
    """Yield the ids that the report no longer has, each with its source, group, page and what became of it."""
    renames = grouped(renderer.project.config.renamed_ids.values(), lambda rename: (rename.source, rename.to))
    for key, timeline in renderer.timelines.items():
        home = timeline.source, timeline.group, renderer.page_of(key).removesuffix(".md")
        if timeline.away:
            fate = "not in this run" if timeline.away.removed is None else "removed"
            yield timeline.id, *home, fate
        names = [step.former_id for step in timeline.steps if step.former_id]
        names += [rename.old for rename in renames.get((timeline.source, timeline.id), ())]
        for name in dict.fromkeys(names):
            yield name, *home, f"now {timeline.id}"


def _plain(markup: str) -> str:
    text = _TAG.sub("", _NOT_TEXT.sub("", markup))
    return " ".join(html.unescape(text).split())
