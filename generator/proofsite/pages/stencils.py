"""The HTML of a plain id's page, made by filling its own words into a stencil that many such pages share.

A page is plain if it has no section but its verdict, notes and details. Its stencil comes from the usual template,
which is given only what the stencil is looked up by, and a slot for each word. So it holds nothing of another item.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from types import SimpleNamespace
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from proofsite.kinds.view import View
from proofsite.model.verdicts import Verdict
from proofsite.pages import escaping
from proofsite.pages.html import Body, to_html
from proofsite.pages.item_page import ItemContext, Shared, table_of
from proofsite.pages.page import Page, render
from proofsite.pages.renderer import Renderer
from proofsite.pages.templates import Templates
from proofsite.pages.trace_widgets import TraceWidgets

_SLOT = "PROOFSITESLOT{}X"
_SLOTS = re.compile(_SLOT.format(r"(\d+)"))


class _Shape(Struct, frozen=True):
    """All that a plain page depends on, besides its own words."""

    view: View
    verdict: Verdict
    shared: Shared
    empty_sections: tuple[str, ...]
    field_names: tuple[str, ...]
    has_words: tuple[bool, ...]


class _Stencil(NamedTuple):
    """A page's HTML in parts, of which every second one is a slot, and the position of the word for each slot."""

    parts: list[str]
    positions: list[int]
    sections: dict[str, str]


def body_of(renderer: Renderer, page: Page) -> Body:
    """Return the content of any page of the site as HTML. A stencil gives the same, in a third of the time."""
    context = page.context
    if isinstance(context, ItemContext) and (body := _filled(renderer, context)):
        return body
    return to_html(render(renderer, page))


def _has_plain_template(renderer: Renderer, view: View) -> bool:
    is_ours = not renderer.project.config.templates and view.item_template == View.item_template
    return is_ours and not view.proof_part and view.source.presence != "carried"


def _filled(renderer: Renderer, context: ItemContext) -> Body | None:
    """Return an item's page from its stencil, or None if it is not plain."""
    view, item = context.view, context.item
    if not _has_plain_template(renderer, view):
        return None
    pen = TraceWidgets(renderer, item.page)
    sections = context.sections(pen)
    if any(sections.values()):
        return None
    fields = context.fields()
    texts = [escaping.name(item.id), *map(escaping.text, (item.title, item.notes, *fields.values()))]
    if _is_rewritten(texts):
        return None
    words = [pen.stepper(view.noun, context.neighbours), escaping.attribute(item.id), *texts]
    shape = _Shape(view, item.verdict, context.shared(pen), tuple(sections), tuple(fields), tuple(map(bool, words)))
    stencil = _stencil(renderer.templates, shape)
    if stencil is None:
        return None
    parts = stencil.parts.copy()
    parts[1::2] = [words[position] for position in stencil.positions]
    return Body("".join(parts), stencil.sections)


def _is_rewritten(texts: Sequence[str]) -> bool:
    """Tell whether Markdown would change any of some escaped texts: a reference, a break or an outer space."""
    all_texts = "".join(texts)
    if "&" in all_texts or "<" in all_texts:
        return True
    return "".join(map(str.strip, texts)) != all_texts


@lru_cache(maxsize=256)
def _stencil(templates: Templates, shape: _Shape) -> _Stencil | None:
    """Return the stencil for a shape, or None if some text of the team's own would pass for a slot."""
    if _SLOTS.search(repr((shape.shared, shape.field_names))):
        return None
    slots = [_SLOT.format(position) if has_word else "" for position, has_word in enumerate(shape.has_words)]
    stepper, id_in_attribute, heading, title, notes, *values = slots
    context = {
        **dict.fromkeys(shape.empty_sections),
        **asdict(shape.shared),
        "site": True,
        "view": shape.view,
        "source": shape.view.source,
        "item": SimpleNamespace(id=id_in_attribute, title=title, notes=notes, verdict=shape.verdict),
        "heading": heading,
        "stepper": stepper,
        "fields": table_of(dict(zip(shape.field_names, values, strict=True))),
    }
    body = to_html(templates.render(shape.view.item_template, context))
    parts = _SLOTS.split(body.html)
    return _Stencil(parts, [int(position) for position in parts[1::2]], body.sections)
