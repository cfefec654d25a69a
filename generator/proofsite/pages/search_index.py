"""The data behind search, the short link and the explorer.

Each file is a script, because a page opened from disk may load scripts but may not fetch JSON.
"""

import html
import re
from collections.abc import Iterator

import msgspec

from proofsite.model import addresses
from proofsite.model.grouping import grouped
from proofsite.model.report import Group, JudgedItem
from proofsite.model.wording import joined
from proofsite.pages.renderer import Renderer

DocSection = tuple[str, str, str]  # address, title, text
_Facets = tuple[tuple[str, str], ...]

# A quote or backslash is escaped twice more, and the script around the data needs some room.
_MOST_BYTES_OF_A_CHARACTER = 5
_HEADING = re.compile(r'<h[1-3] id="([^"]*)"[^>]*>(.*?)</h[1-3]>', re.DOTALL)
_NOT_TEXT = re.compile(r'<a class="headerlink".*?</a>|<(script|style|svg)\b.*?</\1>|<!--.*?-->', re.DOTALL)
_TAG = re.compile(r"<[^>]*>")


def script(name: str, data: object) -> bytes:
    """Return a script that hands some data to the site's own script, under a name."""
    # Browsers parse a JSON string several times as fast as the same data written as JavaScript.
    json_string = msgspec.json.encode(msgspec.json.encode(data).decode())
    return b'proofsite.receive("%s",JSON.parse(%s));\n' % (name.encode(), json_string)


def scripts(name: str, data: object) -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of the script for some data and, if that is too large to push, of its parts."""
    whole = script(name, data)
    if len(whole) <= addresses.LARGEST_FILE:
        yield name, whole
        return
    text = msgspec.json.encode(data).decode()
    size = addresses.LARGEST_FILE // _MOST_BYTES_OF_A_CHARACTER
    starts = range(0, len(text), size)
    yield name, b'proofsite.receiveParts("%s",%d);\n' % (name.encode(), len(starts))
    for number, start in enumerate(starts, 1):
        yield f"{name}.{number}", script(f"{name}.{number}", text[start : start + size])


def items_index(renderer: Renderer) -> dict[str, object]:
    """Return the groups with their items. Items that can be filtered alike share one set of facets."""
    assert renderer.site
    facet_numbers: dict[_Facets, int] = {}
    groups = []
    for group in renderer.report.groups:
        items = []
        for item in group.items:
            number = facet_numbers.setdefault(_facets(renderer, group, item), len(facet_numbers))
            items.append((item.id, item.title, number, _slug(item)))
        groups.append((group.source, group.name, group.title, addresses.folder_of(group.page), items))
    ending = "/" if renderer.site.directory_urls else ".html"
    return {"ending": ending, "groups": groups, "facets": list(facet_numbers), "former": list(_former_ids(renderer))}


def words_index(renderer: Renderer) -> list[str]:
    """Return the free text of each item, in the order of the items index. It is large, and so is loaded apart."""
    texts = []
    for group in renderer.report.groups:
        view = renderer.views[group.source]
        texts += [joined(" ", *view.search_text(item)) for item in group.items]
    return texts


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


def _slug(item: JudgedItem) -> str:
    """Return an item's slug, or nothing if the script can work it out from the id."""
    slug = item.page.rpartition("/")[2].removesuffix(".md")
    if slug == item.id.lower():
        return ""
    return slug


def _facets(renderer: Renderer, group: Group, item: JudgedItem) -> _Facets:
    facets = [("verdict", item.verdict), ("status", item.status or "(empty)")]
    facets += renderer.views[item.source].facets(item, group)
    for layer in item.layers:
        facets.append(("layer", f"{layer.name}:{layer.verdict}"))
        facets.append(("word", f"{layer.name}:{layer.word or '(empty)'}"))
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
