"""The sets of records in an unknown tree, each with the jq filter that selects it."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from proofsite.files.tree import Tree, is_nested
from proofsite.starter.hints import ID_NAMES, first_named

Object = dict[str, Tree]

_MAX_DEPTH = 6
_MOST_KEYS = 30


class RecordSet(NamedTuple):
    """Some records, and the filter that yields them."""

    filter: str
    rows: list[Object]


def record_sets(tree: Tree) -> Iterator[RecordSet]:
    """Yield every way that a tree could be read as records."""
    return _sets_in([tree], "", 0)


def jq_step(name: str) -> str:
    """Return the filter that takes one key of an object."""
    if re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        return f".{name}"
    return f".{json.dumps(name)}"


def _sets_in(nodes: Sequence[Tree], path: str, depth: int) -> Iterator[RecordSet]:
    """Yield the sets in and below some nodes, which are what the filter `path` yields."""
    if depth > _MAX_DEPTH:
        return
    yield from _sets_in_lists(nodes, path, depth)
    objects = _objects_among(nodes)
    pairs: list[tuple[str, Tree]] = []
    for node in objects:
        pairs += node.items()
    yield from _sets_by_key(pairs, path, is_one_object=len(objects) == 1)
    nested_keys = dict.fromkeys(key for key, value in pairs if is_nested(value))
    for key in list(nested_keys)[:_MOST_KEYS]:
        yield from _sets_in([node.get(key) for node in objects], path + jq_step(key), depth + 1)


def _sets_in_lists(nodes: Sequence[Tree], path: str, depth: int) -> Iterator[RecordSet]:
    entries: list[Object] = []
    for node in nodes:
        entries += _objects_in_list(node)
    if not entries:
        return
    each_entry = f"{path or '.'}[]?"
    # A list at the top needs no filter.
    yield RecordSet(each_entry if path else "", entries)
    yield from _sets_in(entries, each_entry, depth + 1)
    yield from _sets_with_parents(entries, each_entry)


def _sets_with_parents(parents: list[Object], path: str) -> Iterator[RecordSet]:
    """Yield the lists inside records, each entry with the id of the record that holds it."""
    parent_id = first_named(list(parents[0]), ID_NAMES)
    if not parent_id:
        return
    for key, value in parents[0].items():
        if not isinstance(value, list):
            continue
        rows = []
        for parent in parents:
            rows += [entry | {"parent": parent.get(parent_id)} for entry in _objects_in_list(parent.get(key))]
        yield RecordSet(f"{path} | {jq_step(parent_id)} as $parent | {jq_step(key)}[]? | . + {{parent: $parent}}", rows)


def _sets_by_key(pairs: list[tuple[str, Tree]], path: str, is_one_object: bool) -> Iterator[RecordSet]:
    """Yield the sets whose ids are the keys of objects."""
    each_pair = f"{path} | objects | to_entries[]" if path else "to_entries[]"
    objects = [(key, value) for key, value in pairs if isinstance(value, dict)]
    if objects:
        rows = [value | {"key": key} for key, value in objects]
        yield RecordSet(f"{each_pair} | .key as $key | .value | objects | . + {{key: $key}}", rows)
    inner_rows: list[Object] = []
    inner_keys: set[str] = set()
    for parent, inner in objects:
        inner_rows += [{"parent": parent, "key": key, "value": value} for key, value in inner.items()]
        inner_keys.update(inner)
    # The inner keys differ from object to object, so they are ids and not the names of fields.
    if len(objects) > 1 and len(inner_keys) > len(inner_rows) / 2:
        inner_pairs = f"{each_pair} | .key as $parent | .value | objects | to_entries[] | . + {{parent: $parent}}"
        yield RecordSet(inner_pairs, inner_rows)
    plain_rows: list[Object] = [{"key": key, "value": value} for key, value in pairs if not is_nested(value)]
    if is_one_object and plain_rows:
        yield RecordSet(each_pair, plain_rows)


def _objects_among(nodes: Sequence[Tree]) -> list[Object]:
    return [node for node in nodes if isinstance(node, dict)]


def _objects_in_list(node: Tree) -> list[Object]:
    if not isinstance(node, list):
        return []
    return _objects_among(node)
