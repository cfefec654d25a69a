"""The objects in a runner's JSON, level by level. Each has its keys as `name_key` spells them."""

from collections.abc import Callable
from functools import lru_cache

from proofsite.files.layout import Record
from proofsite.files.tree import Tree, name_key, refuse_disagreement, spellings_of_keys
from proofsite.model.problems import Place, refusal

_REMEDY = "produce the file again, or check its `format`"


def record_of(tree: Tree, place: Place, label: str) -> Record:
    """Return an object as a record, and refuse any other value. `label` is what the message calls it."""
    if not isinstance(tree, dict):
        raise refusal(place, f"{label} is not an object", _REMEDY)
    values = dict(zip(_respelt(tuple(tree)), tree.values(), strict=True))
    if len(values) < len(tree):
        for spellings in spellings_of_keys(tree):
            refuse_disagreement(tree, spellings, lambda _: place)
    return Record(values, place)


@lru_cache(maxsize=256)
def _respelt(keys: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(name_key, keys))


def record_under(parent: Record, key: str) -> Record:
    """Return the object under a key. It is empty if the key is absent."""
    tree = parent.values.get(name_key(key))
    return record_of({} if tree is None else tree, parent.place, f"`{key}`")


def records_under(parent: Record, key: str) -> list[Record]:
    """Return the objects in the list under a key, at their parent's place. There are none if the key is absent."""
    trees = parent.values.get(name_key(key))
    if trees is None:
        return []
    if not isinstance(trees, list):
        raise refusal(parent.place, f"`{key}` is not a list", _REMEDY)
    return [record_of(tree, parent.place, f"an entry of `{key}`") for tree in trees]


def placed(record: Record, line_of: Callable[[dict[str, Tree]], int | None], description: str) -> Record:
    """Return a record with a place of its own. The description stands in for a line that cannot be told."""
    return Record(record.values, Place(record.place.file, line_of(record.values), description))
