"""Keys that one object has in several spellings. Only one of them would be read, so they must agree."""

from collections.abc import Iterable
from functools import partial

from proofsite.files.data_file import DataFile, place_of_keys
from proofsite.files.layout import Layout
from proofsite.files.tree import Tree, name_key, refuse_disagreement, spellings_of_keys
from proofsite.model.problems import Place


def rival_spellings(keys: Iterable[str], layout: Layout) -> list[list[str]]:
    """Return each set of keys that spell one field of the layout, unless it tells them all apart."""
    rivals = []
    for spellings in spellings_of_keys(keys):
        if name_key(spellings[0]) in layout.spellings and not all(map(layout.spells, spellings)):
            rivals.append(spellings)
    return rivals


def refuse_two_spellings(values: dict[str, Tree], layout: Layout, place: Place) -> None:
    """Refuse an object in which two spellings of one of the layout's fields disagree."""
    for spellings in rival_spellings(values, layout):
        refuse_disagreement(values, spellings, lambda _: place)


def refuse_before_filter(tree: Tree, file: DataFile, layout: Layout) -> None:
    """Refuse a tree in which a key that the filter names has a second spelling, which jq would pass over."""
    rivals: dict[tuple[str, ...], list[list[str]]] = {}
    nodes = [tree]
    while nodes:
        node = nodes.pop()
        if isinstance(node, list):
            nodes += node
        elif isinstance(node, dict):
            nodes += node.values()
            keys = tuple(node)
            if keys not in rivals:
                rivals[keys] = _named_in_part(keys, layout)
            for spellings in rivals[keys]:
                refuse_disagreement(node, spellings, partial(place_of_keys, file.name, file.text))


def _named_in_part(keys: Iterable[str], layout: Layout) -> list[list[str]]:
    """Return each set of spellings of which the filter reads some, but not all."""
    partly_named = []
    for spellings in spellings_of_keys(keys):
        if not layout.filter_fields.isdisjoint(spellings) and not all(map(layout.spells, spellings)):
            partly_named.append(spellings)
    return partly_named
