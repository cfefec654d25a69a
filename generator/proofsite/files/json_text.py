"""JSON and JSON Lines, read strictly."""

import json
import re
from collections import Counter

from proofsite.files import limits
from proofsite.files.tree import Bare, Tree, text_of
from proofsite.model.problems import Place, quoted, refusal

# Any escape is matched, so that the backslash of `\\` never starts one. Group 1 is half of a surrogate pair.
_ESCAPE = re.compile(r"\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f][0-9a-f]{2})|\\.", re.IGNORECASE)


class _RepeatedKeyError(Exception):
    pass


def _unique_keys(pairs: list[tuple[str, Tree]]) -> dict[str, Tree]:
    values = dict(pairs)
    if len(values) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise _RepeatedKeyError(key, text_of(values.get("id") or values.get("sceneId")))
    return values


_DECODER = json.JSONDecoder(object_pairs_hook=_unique_keys, parse_float=Bare, parse_int=Bare, parse_constant=Bare)


def parse_json(text: str, file: str, line: int | None = None) -> Tree:
    """`line` is where the text stands in a file of JSON Lines."""
    text = whole_characters(text)
    try:
        tree: Tree = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise refusal(Place(file, line or error.lineno), *_explained(error, text)) from error
    except _RepeatedKeyError as error:
        key, owner = error.args
        place = Place(file, line, f"id {quoted(owner)}" if owner else "")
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
    return _ESCAPE.sub(lambda escape: "\\ufffd" if escape[1] else escape[0], text)


def _explained(error: json.JSONDecodeError, text: str) -> tuple[str, str]:
    if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
        return "the JSON is cut off", "produce the file again, and let its writer finish"
    if error.msg == "Extra data":
        return "more text follows the JSON value", "remove it, or name the file .jsonl if it has one record a line"
    found = quoted(text[error.pos : error.pos + 20].partition("\n")[0])
    problem = f"this is not valid JSON ({error.msg.removesuffix(' at')}, at {found})"
    return problem, "mend the syntax: JSON has no comments, single quotes or trailing commas"


def _is_too_deep(tree: Tree) -> bool:
    level = [tree] if isinstance(tree, dict | list) else []
    for _ in range(limits.MAX_DEPTH):
        level = [
            child
            for node in level
            for child in (node.values() if isinstance(node, dict) else node)
            if isinstance(child, (dict, list))
        ]
    return bool(level)
