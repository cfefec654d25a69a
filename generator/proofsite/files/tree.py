"""The plain values that JSON and YAML become. Numbers stay text, so that 1.10 is never 1.1."""

import re
from collections.abc import Container
from functools import lru_cache
from typing import TypeAlias

import msgspec


class Bare(str):
    """A scalar that was written without quotes: text to us, but maybe a number or a boolean to a jq filter."""

    __slots__ = ()


Tree: TypeAlias = "dict[str, Tree] | list[Tree] | str | bool | None"

_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_BOOLEANS = {"true": True, "false": False}


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Return what a field's name is compared by, so that `Live Level`, `live-level` and `liveLevel` are one."""
    return re.sub(r"[\s_\-\ufeff\u200b]+", "", name.casefold())


def child(tree: Tree, name: str) -> Tree:
    """Return the value of a key, however the key is spelt."""
    if not isinstance(tree, dict):
        return None
    if name in tree:
        return tree[name]
    for key, value in tree.items():
        if name_key(key) == name_key(name):
            return value
    return None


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
