"""The sets of records in unknown trees, each with the jq filter that selects it."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from proofsite.files.tree import Tree, is_nested
from proofsite.starter import hints
from proofsite.starter.columns import Object

_MAX_DEPTH = 12
_MOST_KEYS = 30


class RecordSet(NamedTuple):
    """Some records, and the filter that yields them."""

    filter: str
    rows: list[Object]
    # The objects of the tree that the records are made from.
    objects: list[Object]
    # Whether the ids are the keys of an object. Otherwise the records are the entries of lists, or whole files.
    is_keyed: bool = False


def record_sets(trees: Sequence[Tree]) -> Iterator[RecordSet]:
    """Yield every way that some like trees could be read as records."""
    yield from _sets_in(trees, "", 0, len(trees))
    if roots := objects_among(trees):
        yield RecordSet(".", roots, roots)


def jq_step(name: str) -> str:
    """Return the filter that takes one key of an object."""
    if re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII):
        return f".{name}"
    return f".{json.dumps(name)}"


def objects_among(nodes: Sequence[Tree]) -> list[Object]:
    """Return those of some values that are objects."""
    return [node for node in nodes if isinstance(node, dict)]


def objects_in_list(node: Tree) -> list[Object]:
    """Return the objects in a value, if it is a list."""
    if not isinstance(node, list):
        return []
    return objects_among(node)


def is_part_of_record(key: str, holder: Object) -> bool:
    """Tell whether a key holds the steps or attempts of something that has a name and a result of its own."""
    if hints.key_of(key) not in hints.STEP_NAMES:
        return False
    return any(map(hints.is_status_name, holder)) and bool(hints.first_named(holder, (*hints.ID_NAMES, "title")))


def _sets_in(nodes: Sequence[Tree], path: str, depth: int, files: int) -> Iterator[RecordSet]:
    """Yield the sets in and below some nodes, which are what the filter `path` yields."""
    if depth > _MAX_DEPTH:
        return
    entries = [entry for node in nodes for entry in objects_in_list(node)]
    if entries:
        each_entry = f"{path or '.'}[]?"
        # A list at the top needs no filter.
        yield RecordSet(each_entry if path else "", entries, entries)
        yield from _sets_in(entries, each_entry, depth + 1, files)
    objects = objects_among(nodes)
    yield from _sets_by_key(objects, path, is_one_in_each_file=len(objects) <= files)
    nested_keys = dict.fromkeys(key for node in objects for key, value in node.items() if is_nested(value))
    for key in list(nested_keys)[:_MOST_KEYS]:
        if depth == 0 or not any(is_part_of_record(key, node) for node in objects):
            yield from _sets_in([node.get(key) for node in objects], path + jq_step(key), depth + 1, files)


def _sets_by_key(holders: list[Object], path: str, is_one_in_each_file: bool) -> Iterator[RecordSet]:
    """Yield the sets whose ids are the keys of objects."""
    each_pair = f"{path} | objects | to_entries[]" if path else "to_entries[]"
    pairs = [pair for holder in holders for pair in holder.items()]
    objects = [(key, value) for key, value in pairs if isinstance(value, dict)]
    values = [value for _, value in objects]
    has_fields = any(hints.key_of(key) in hints.OUTCOME_NAMES for key, _ in pairs)
    if has_fields and path:
        return
    # Keys that come again in each holder are the names of fields, and no ids.
    if objects and (is_one_in_each_file or len({key for key, _ in objects}) > len(objects) / 2):
        rows = [value | {"key": key} for key, value in objects]
        yield RecordSet(f"{each_pair} | .key as $key | .value | objects | . + {{key: $key}}", rows, values, True)
    inner_rows: list[Object] = []
    for name, inner in objects:
        inner_rows += [{hints.OUTLINE: name, "key": key, "value": value} for key, value in inner.items()]
    if len(objects) > 1 and len({key for inner in values for key in inner}) > len(inner_rows) / 2:
        inner_pairs = f"{each_pair} | .key as $name | .value | objects | to_entries[] | .{hints.OUTLINE} = $name"
        yield RecordSet(inner_pairs, inner_rows, values, True)
    plain_rows: list[Object] = [{"key": key, "value": value} for key, value in pairs if not is_nested(value)]
    if is_one_in_each_file and plain_rows and len(plain_rows) == len(pairs) and not has_fields:
        yield RecordSet(each_pair, plain_rows, holders, True)
