"""The plain values that JSON and YAML become. Numbers stay text, so that 1.10 is never 1.1."""

import re
from collections.abc import Callable, Container, Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

import msgspec

from proofsite.model.grouping import grouped
from proofsite.model.problems import Place, quoted, refusal

# A unit or a remark after the name of a field.
UNIT = r" ?[(\[][^()\[\]\n]{1,40}[)\]]"


class Bare(str):
    """A scalar that was written without quotes: text to us, but maybe a number or a boolean to a jq filter."""

    __slots__ = ()


Tree: TypeAlias = "dict[str, Tree] | list[Tree] | str | bool | None"
# Says where some keys of one object stand.
KeyFinder = Callable[[Sequence[str]], Place]

_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_BOOLEANS = {"true": True, "false": False}


class FileObject(dict[str, Tree]):
    """An object that knows its file, so that `child` can say where a fault is."""

    def __init__(self, values: dict[str, Tree], place_of: KeyFinder) -> None:
        super().__init__(values)
        self.place_of = place_of


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Return what a field's name is compared by, so that `Live Level`, `live-level` and `liveLevel` are one."""
    return re.sub(r"[\s_\-\ufeff\u200b]+", "", name.casefold())


def without_unit(name: str) -> str:
    """Return a field's name without the brackets at its end, as in `Cost (EUR)`."""
    return re.sub(rf"{UNIT}\Z", "", name)


def child(tree: Tree, name: str) -> Tree:
    """Return the value of a key, however the key is spelt. Two spellings that disagree are refused."""
    if not isinstance(tree, dict):
        return None
    wanted = name_key(name)
    spellings = [key for key in tree if name_key(key) == wanted]
    if not spellings:
        return None
    place_of = tree.place_of if isinstance(tree, FileObject) else _unknown_place
    refuse_disagreement(tree, spellings, place_of)
    value = tree[spellings[0]]
    if isinstance(value, dict):
        return FileObject(value, place_of)
    return value


def _unknown_place(keys: Sequence[str]) -> Place:
    return Place("the data")


def spellings_of_keys(keys: Iterable[str]) -> list[list[str]]:
    """Return the spellings of each key that has more than one."""
    return [spellings for spellings in grouped(keys, name_key).values() if len(spellings) > 1]


def refuse_disagreement(values: dict[str, Tree], spellings: Sequence[str], place_of: KeyFinder) -> None:
    """Refuse an object whose spellings of one key have different values. Those may be hidden, so none is quoted."""
    first, *others = spellings
    for other in others:
        if values[first] != values[other] and text_of(values[first]) != text_of(values[other]):
            problem = f"{quoted(first)} and {quoted(other)} are one key, and their values differ"
            raise refusal(place_of((first, other)), problem, "keep only the right one")


def is_nested(value: Tree) -> bool:
    """Tell whether a value is an object or a list."""
    return isinstance(value, (dict, list))


def entries(value: Tree) -> list[Tree]:
    """Return a list, from a list, one value or none."""
    if isinstance(value, list):
        return value
    if value is None or value == "":
        return []
    return [value]


def text_of(value: Tree) -> str:
    """Return any value as trimmed text. Null is empty, and anything but text is written as JSON."""
    if isinstance(value, str):
        return value.strip()
    if value is None:
        return ""
    return to_json(value)


def other_fields(values: dict[str, Tree], read: Container[str]) -> dict[str, str]:
    """Return the values whose names are not in `read`, as text. Nested ones get dotted names, and empty ones go."""
    fields: dict[str, str] = {}
    for name, value in values.items():
        if name not in read:
            _flatten(name, value, fields)
    return fields


def _flatten(name: str, value: Tree, fields: dict[str, str]) -> None:
    if isinstance(value, dict):
        for key, entry in value.items():
            _flatten(f"{name}.{key}", entry, fields)
    elif isinstance(value, list) and any(map(is_nested, value)):
        for number, entry in enumerate(value, 1):
            _flatten(f"{name}.{number}", entry, fields)
    elif text := _as_lines(value):
        fields[name] = text


def _as_lines(value: Tree) -> str:
    if isinstance(value, list):
        return "\n".join(filter(None, map(text_of, value)))
    return text_of(value)


def to_json(value: object) -> str:
    """Write a tree as JSON, with its bare scalars as the numbers and booleans that they look like."""
    return msgspec.json.encode(value, enc_hook=_typed).decode()


def _typed(scalar: Bare) -> object:
    if _NUMBER.fullmatch(scalar):
        return msgspec.Raw(scalar.encode())
    return _BOOLEANS.get(scalar.lower(), str(scalar))
