"""Pages that keep an old address alive: redirects, and records of what was removed or is absent."""

from collections.abc import Container, Iterator
from functools import partial

from proofsite.model import addresses
from proofsite.model.published import Away, History, LostGroup, Trail
from proofsite.pages import timeline
from proofsite.pages.page import Context, Page
from proofsite.pages.renderer import Edition, grouped
from proofsite.pages.widgets import Pen

REDIRECT = "pages/redirect.html"
MOST_LISTED = 500


def stand_ins(edition: Edition, history: History, live: Container[str]) -> list[Page]:
    """A live page always keeps its address. Among the others, the first that claims one has it."""
    pages: dict[str, Page] = {}
    for page in _candidates(edition, history):
        if page.path not in live:
            pages.setdefault(page.path, page)
    return list(pages.values())


def _candidates(edition: Edition, history: History) -> Iterator[Page]:
    homes = []
    for key, trail in edition.trails.items():
        home = edition.page_of(key)
        homes.append((trail, home))
        if trail.last:
            yield Page(home, trail.id, "pages/gone.md", partial(_gone_item, trail))
    for trail, home in homes:
        yield from (Page(page, trail.id, REDIRECT, partial(_redirect, home)) for page in trail.former_pages)
    members = grouped((addresses.parent_of(home), (trail, home)) for trail, home in homes if trail.last)
    for group in history.lost_groups:
        context = partial(_gone_group, group, members.get(group.page, []))
        yield Page(group.page, group.name or group.source, "pages/gone.md", context)
    for page in history.pages:
        if page.startswith(f"{addresses.FOLDER}/") and addresses.folder_of(page).endswith("/-"):
            yield Page(page, "Moved", REDIRECT, partial(_redirect, addresses.parent_of(page)))
        else:
            yield Page(page, "No longer published", "pages/gone.md", _gone_page)


def _redirect(target: str, pen: Pen) -> Context:
    return {"target": pen.url(target)}


def _gone_page(pen: Pen) -> Context:
    return {"crumbs": pen.crumbs(), "seen": None, "removed": None, "item": None, "group": None, "members": []}


def _gone(pen: Pen, away: Away, *steps: tuple[str, str]) -> Context:
    return _gone_page(pen) | {
        "crumbs": pen.crumbs(*steps),
        "seen": timeline.when(pen.edition, away.seen),
        "removed": None if away.removed is None else timeline.when(pen.edition, away.removed),
    }


def _gone_item(trail: Trail, pen: Pen) -> Context:
    assert trail.away and trail.last
    group = addresses.parent_of(addresses.item_page_of(trail.last.url))
    past = timeline.past_of(pen.edition, (trail.source, trail.group, trail.id))
    steps = (trail.source, addresses.parent_of(group)), (trail.group, group)
    return _gone(pen, trail.away, *steps) | {"item": trail.last, "past": past}


def _gone_group(group: LostGroup, members: list[tuple[Trail, str]], pen: Pen) -> Context:
    steps = [(group.source, addresses.parent_of(group.page))] if group.name else []
    return _gone(pen, group.away, *steps) | {"group": group, "members": members, "most": MOST_LISTED}
