"""A status that stands inside an object of its own, as in `result: {status: passed}`, made a plain field."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from proofsite.files.tree import Tree
from proofsite.starter import hints
from proofsite.starter.columns import Object
from proofsite.starter.record_sets import jq_step


class NestedStatus(NamedTuple):
    """The key of such an object, and the key of the word in it."""

    outer: str
    inner: str
    # In XML, the object is the only entry of a list.
    is_listed: bool = False

    @property
    def field(self) -> str:
        """The name of the plain field."""
        return f"{self.inner} of {self.outer}"

    @property
    def as_jq(self) -> str:
        """The filter that adds the plain field, at every depth."""
        outer = jq_step(self.outer)
        if self.is_listed:
            outer = f'({outer} | if type == "array" and length == 1 then .[0] else . end)'
        added = f"{{{json.dumps(self.field)}: {outer}{jq_step(self.inner)}}}"
        return f'walk(if type == "object" and ({outer} | type) == "object" then . + {added} else . end)'

    def added_to(self, tree: Tree) -> Tree:
        """Return a tree as that filter leaves it."""
        if isinstance(tree, list):
            return [self.added_to(entry) for entry in tree]
        if not isinstance(tree, dict):
            return tree
        values = {key: self.added_to(value) for key, value in tree.items()}
        status = tree.get(self.outer)
        if self.is_listed:
            status = _only_entry(status)
        if isinstance(status, dict):
            values[self.field] = status.get(self.inner)
        return values


def nested_status(trees: Sequence[Tree]) -> NestedStatus | None:
    """Return how the records of some trees wrap their status, if more of them do than have a plain one."""
    nested: Counter[NestedStatus] = Counter()
    plain = 0
    for node in _objects_in(list(trees)):
        for key, written in node.items():
            if hints.key_of(key).removeprefix("overall") not in hints.OUTCOME_NAMES:
                continue
            value = _only_entry(written)
            # A list's only entry is a record of its own if it has a name.
            if (
                value is not written
                and isinstance(value, dict)
                and hints.first_named(value, (*hints.ID_NAMES, "title"))
            ):
                continue
            if not isinstance(value, dict):
                plain += bool(hints.first_named(node, (*hints.ID_NAMES, "title")))
            elif inner := hints.first_named(value, (*hints.OUTCOME_NAMES, "success", "value", "name")):
                nested[NestedStatus(key, inner, value is not written)] += isinstance(value[inner], str)
    return next((status for status, count in nested.most_common(1) if count > plain), None)


def _only_entry(value: Tree) -> Tree:
    """Return the entry of a list that has only one, and any other value as it is."""
    if isinstance(value, list) and len(value) == 1:
        return value[0]
    return value


def _objects_in(tree: Tree) -> Iterator[Object]:
    if isinstance(tree, dict):
        yield tree
        tree = list(tree.values())
    if isinstance(tree, list):
        for entry in tree:
            yield from _objects_in(entry)
