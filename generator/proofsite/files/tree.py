"""The plain values that JSON and YAML become. Numbers stay text, so that 1.10 is never 1.1."""

import re
from typing import TypeAlias

import msgspec


class Bare(str):
    """A scalar that was written without quotes: text to us, but maybe a number or a boolean to a jq filter."""

    __slots__ = ()


Tree: TypeAlias = "dict[str, Tree] | list[Tree] | str | bool | None"

_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")


def text_of(value: Tree) -> str:
    if isinstance(value, str):
        return value.strip()
    if value is None:
        return ""
    return to_json(value)


def to_json(value: object) -> str:
    return msgspec.json.encode(value, enc_hook=_typed).decode()


def _typed(scalar: Bare) -> object:
    if _NUMBER.fullmatch(scalar):
        return msgspec.Raw(scalar.encode())
    return {"true": True, "false": False}.get(scalar.lower(), str(scalar))
