"""JSON and JSON Lines, read strictly."""

import json
import re
from collections import Counter

from proofsite.files import limits
from proofsite.files.tree import Bare, Tree, is_nested, text_of
from proofsite.model.problems import Place, quoted, refusal

# Any escape is matched, so that the backslash of `\\` never starts one. Group 1 is half of a surrogate pair.
_ESCAPE = re.compile(r"\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f][0-9a-f]{2})|\\.", re.IGNORECASE)


class _RepeatedKeyError(Exception):
    pass


def _unique_keys(pairs: list[tuple[str, Tree]]) -> dict[str, Tree]:
    values = dict(pairs)
    if len(values) < len(pairs):
        counts = Counter(key for key, _ in pairs)
        repeated = max(counts, key=lambda key: counts[key])
        raise _RepeatedKeyError(repeated, _id_of(values))
    return values


def _id_of(values: dict[str, Tree]) -> str:
    """Return what an object is called, since the parser does not say which line it is on."""
    for key in ("id", *values):
        if (key == "id" or key.endswith("Id")) and values.get(key):
            return text_of(values[key])
    return ""


_DECODER = json.JSONDecoder(object_pairs_hook=_unique_keys, parse_float=Bare, parse_int=Bare, parse_constant=Bare)


def parse_json(text: str, file: str, line: int | None = None) -> Tree:
    """Parse JSON, and refuse a repeated key. `line` is where the text stands in a file of JSON Lines."""
    text = whole_characters(text)
    try:
        tree: Tree = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise refusal(Place(file, line or error.lineno), *_explained(error, text)) from error
    except _RepeatedKeyError as error:
        key, owner = error.args
        record = f"id {quoted(owner)}" if owner else ""
        place = Place(file, line, record)
        raise refusal(place, f"the key {quoted(key)} is repeated in one object", "keep only the right one") from error
    except RecursionError as error:
        raise limits.too_deep(Place(file, line)) from error
    if text.count("{") + text.count("[") > limits.MAX_DEPTH and _is_too_deep(tree):
        raise limits.too_deep(Place(file, line))
    return tree


def whole_characters(text: str) -> str:
    """Replace half surrogate pairs, which JavaScript writes when it cuts a string and UTF-8 cannot hold."""
    if "\\ud" not in text and "\\uD" not in text:
        return text
    return _ESCAPE.sub(_whole_escape, text)


def _whole_escape(escape: re.Match[str]) -> str:
    if escape[1]:
        return "\\ufffd"
    return escape[0]


def _explained(error: json.JSONDecodeError, text: str) -> tuple[str, str]:
    if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
        return "the JSON is cut off", "produce the file again, and let its writer finish"
    if error.msg == "Extra data":
        return "more text follows the JSON value", "remove it, or name the file .jsonl if it has one record a line"
    found = quoted(text[error.pos : error.pos + 20].partition("\n")[0])
    problem = f"this is not valid JSON ({error.msg.removesuffix(' at')}, at {found})"
    return problem, "mend the syntax: JSON has no comments, single quotes or trailing commas"


def _is_too_deep(tree: Tree) -> bool:
    level = [tree]
    for _ in range(limits.MAX_DEPTH):
        below: list[Tree] = []
        for node in level:
            if isinstance(node, dict):
                below += node.values()
            elif isinstance(node, list):
                below += node
        level = below
    return any(map(is_nested, level))
