"""The data behind search, the short link and the explorer.

Each file is a script, because a page opened from disk may load scripts but may not fetch JSON.
"""

import html
import re
from collections.abc import Iterable, Iterator

import msgspec

from proofsite.model import addresses
from proofsite.model.details import Case, Scene, Task
from proofsite.model.report import Group, Item
from proofsite.pages.figures import proof_of
from proofsite.pages.renderer import Edition

DocSection = tuple[str, str, str]  # address, title, text

_HEADING = re.compile(r'<h[1-3] id="([^"]*)"[^>]*>(.*?)</h[1-3]>', re.DOTALL)
_NOT_TEXT = re.compile(r'<a class="headerlink".*?</a>|<(script|style|svg)\b.*?</\1>|<!--.*?-->', re.DOTALL)


def script(name: str, data: object) -> bytes:
    # Browsers parse a JSON string several times as fast as the same data written as JavaScript.
    return b'proofsite.receive("%s",JSON.parse(%s));\n' % (
        name.encode(),
        msgspec.json.encode(msgspec.json.encode(data).decode()),
    )


def items_index(edition: Edition) -> dict[str, object]:
    """Groups with their items. Items that can be filtered alike share one set of facets."""
    assert edition.site
    facets: dict[tuple[tuple[str, str], ...], int] = {}
    groups = [
        (
            group.source,
            group.name,
            group.system.title if group.system else "",
            addresses.folder_of(group.page),
            [
                (item.id, item.title, facets.setdefault(tuple(_facets(edition, group, item)), len(facets)), _slug(item))
                for item in group.items
            ],
        )
        for source in edition.report.sources
        for group in source.groups
    ]
    ending = "/" if edition.site.directory_urls else ".html"
    return {"ending": ending, "groups": groups, "facets": list(facets), "former": list(_former_ids(edition))}


def _slug(item: Item) -> str:
    slug = item.page.rpartition("/")[2].removesuffix(".md")
    return "" if slug == item.id.lower() else slug


def _facets(edition: Edition, group: Group, item: Item) -> Iterator[tuple[str, str]]:
    yield "verdict", item.verdict
    yield "status", item.status or "(empty)"
    if isinstance(item.detail, Task):
        yield "state", item.detail.state
        yield "tier", item.detail.tier
        yield "dark", "yes" if group.system and group.system.dark else "no"
        if item.verdict == "verified":
            yield "proof", proof_of(item)
    if isinstance(item.detail, Scene):
        yield from (("layer", f"{layer.name}:{layer.verdict}") for layer in item.detail.layers)
    yield from (("finding", finding.rule) for finding in edition.findings.get(item.key, ()))


def _former_ids(edition: Edition) -> Iterator[tuple[str, str, str, str, str]]:
    """Ids that the report no longer has, each with its source, group, page and what became of it."""
    for key, trail in edition.trails.items():
        page = edition.page_of(key)
        if trail.away:
            fate = "not in this run" if trail.away.removed is None else "removed"
            yield trail.id, trail.source, trail.group, page.removesuffix(".md"), fate
        renames = (
            each for each in edition.project.config.renamed if (each.source, each.to) == (trail.source, trail.id)
        )
        names = [step.former_id for step in trail.steps] + [rename.old for rename in renames]
        for name in filter(None, dict.fromkeys(names)):
            yield name, trail.source, trail.group, page.removesuffix(".md"), f"now {trail.id}"


def words_index(edition: Edition) -> list[str]:
    """The free text of each item, in the order of the items index. It is large, and so is loaded apart."""
    groups = (group for source in edition.report.sources for group in source.groups)
    return [" ".join(filter(None, _words(item))) for group in groups for item in group.items]


def _words(item: Item) -> Iterable[str]:
    if isinstance(item.detail, Task):
        return [item.detail.gate, *(text for entry in item.detail.evidence for text in (entry.source, entry.note))]
    if isinstance(item.detail, Case):
        return [run.message for run in item.detail.runs]
    return [item.notes, *(value[:300] for name, value in item.fields.items() if not name.startswith("notes."))]


def doc_sections(url: str, title: str, content: str) -> Iterator[DocSection]:
    opening, *rest = _HEADING.split(content)
    title = _plain(title)
    if _plain(opening):
        yield url, title, _plain(opening)
    for anchor, heading, body in zip(rest[::3], map(_plain, rest[1::3]), rest[2::3], strict=True):
        yield f"{url}#{anchor}", heading if heading == title else f"{title} › {heading}", _plain(body)


def _plain(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", _NOT_TEXT.sub("", markup))).split())
