"""Pages that keep an old address alive: redirects, and notices of what was removed or is absent."""

from collections.abc import Iterator
from functools import partial

from proofsite.kinds.view import Variables
from proofsite.model import addresses
from proofsite.model.published import Away, LostGroup, Timeline
from proofsite.pages.links import Links
from proofsite.pages.page import Page
from proofsite.pages.renderer import Renderer
from proofsite.pages.timeline import recent_steps

REDIRECT = "pages/redirect.html"
MOST_LISTED = 500

_GONE = "pages/gone.md"
# An item that is gone, and its page.
_Member = tuple[Timeline, str]


def old_pages(renderer: Renderer) -> dict[str, Page]:
    """Return a page for every address that the history has. The caller leaves out those that a live page has."""
    pages: dict[str, Page] = {}
    for page in (*_of_items_and_groups(renderer), *_of_other_pages(renderer)):
        pages.setdefault(page.path, page)
    return pages


def _of_items_and_groups(renderer: Renderer) -> Iterator[Page]:
    """Yield the pages in order of their claim to an address: a notice comes before a redirect."""
    members: dict[str, list[_Member]] = {}
    for key, timeline in renderer.timelines.items():
        if timeline.last:
            page = renderer.page_of(key)
            members.setdefault(addresses.parent_of(page), []).append((timeline, page))
            yield Page(page, timeline.id, _GONE, partial(_gone_item, timeline, page))
    for key, timeline in renderer.timelines.items():
        for former_page in timeline.former_pages:
            yield Page(former_page, timeline.id, REDIRECT, partial(_redirect, renderer.page_of(key)))
    report, lost = renderer.report, renderer.history.lost_groups
    known = {group.page for group in lost}
    known.update(source.page for source in report.sources)
    known.update(group.page for group in report.groups)
    for group in lost:
        title = group.name or group.source
        if group.page != group.page_by_name and group.page_by_name in known:
            yield Page(group.page, title, REDIRECT, partial(_redirect, group.page_by_name))
        else:
            yield Page(group.page, title, _GONE, partial(_gone_group, group, members.get(group.page, [])))


def _of_other_pages(renderer: Renderer) -> Iterator[Page]:
    for page in renderer.history.pages:
        is_later_part_of_a_list = page.startswith(f"{addresses.FOLDER}/") and addresses.folder_of(page).endswith("/-")
        if is_later_part_of_a_list:
            yield Page(page, "Moved", REDIRECT, partial(_redirect, addresses.parent_of(page)))
        else:
            yield Page(page, "No longer published", _GONE, _gone_page)


def _redirect(target: str, links: Links) -> Variables:
    return {"target": links.url(target)}


def _gone_page(links: Links) -> Variables:
    nothing: Variables = {"seen": None, "removed": None, "item": None, "group": None, "members": [], "namesakes": []}
    return {"crumbs": links.crumbs(), "most": MOST_LISTED, **nothing}


def _gone(links: Links, away: Away, source: str, *crumbs: tuple[str, str]) -> Variables:
    runs = links.renderer.history.runs
    context = _gone_page(links) | {"crumbs": links.crumbs(*crumbs), "seen": runs[away.seen]}
    if away.removed is not None:
        context["removed"] = links.renderer.span(away.removed, source)
    return context


def _gone_item(timeline: Timeline, page: str, links: Links) -> Variables:
    assert timeline.away
    group_page = addresses.parent_of(page)
    crumbs = (timeline.source, addresses.parent_of(group_page)), (timeline.group, group_page)
    steps = recent_steps(links.renderer, (timeline.source, timeline.group, timeline.id))
    own = {"item": timeline.last, "timeline": steps, "namesakes": links.renderer.report.by_id.get(timeline.id, [])}
    return _gone(links, timeline.away, timeline.source, *crumbs) | own


def _gone_group(group: LostGroup, members: list[_Member], links: Links) -> Variables:
    crumbs = [(group.source, addresses.parent_of(group.page))] if group.name else []
    return _gone(links, group.away, group.source, *crumbs) | {"group": group, "members": members}
