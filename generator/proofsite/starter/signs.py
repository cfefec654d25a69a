"""Whatever in a tree may speak of a failure besides a record's status: other status words, flags and counts."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from proofsite.files.tree import Tree, is_nested, text_of
from proofsite.starter import hints
from proofsite.starter.columns import Object, has_few_words, share
from proofsite.starter.record_sets import jq_step

# The keys from an object down to a value. None stands for every entry of a list or an object.
Path = tuple[str | None, ...]
# A status word; a flag that is false after a failure; and a count, flag or text that is empty without one.
Sort = Literal["word", "flag", "trouble"]

# The words that tell of no trouble. They give no verdict: they only let a record's own status stand.
FINE_WORDS = ("pass", "passed", "ok", "success", "succeeded", "true", "done", "complete", "completed", "finished")
_NOTHING = ("", "0", "false", "null", "none", "-", "[]", "{}")
_FLAG = re.compile(r"(is|was|all|overall)?(tests)?(success(ful)?|succeeded|ok|pass(ed)?|green|completed?|finished)")
_TROUBLE = re.compile(
    r"(n|num|numberof|total|has|is|was|fatal|global|setup|teardown|tests?)*"
    r"(fail(s|ed|ing|ures?)?|errors?|errored|exceptions?|broken|crash(ed|es)?|aborted|interrupted|timedout|unexpected)"
    r"(tests?|suites?|cases?|checks?|count|total|message)*|(exit|return)(code|status)"
)
# Fields in which "error" is a name or a level, and no outcome.
_NO_OUTCOME = re.compile(r".*(level|severity|type|kind|name|title|id|tags?|labels?|keywords|message|text)")
_SETTINGS = ("config", "configuration", "settings", "options", "environment")


class Sign(NamedTuple):
    """A place, below any object of some sort, that may speak of a failure."""

    path: Path
    sort: Sort

    @property
    def word(self) -> str:
        """The status word that it gives as a flag or a count."""
        return f"failed by {'.'.join(key for key in self.path if key)}"

    @property
    def as_jq(self) -> str:
        """The filter that yields its words."""
        steps = "".join("[]?" if key is None else f"{jq_step(key)}?" for key in self.path)
        if steps.startswith("["):
            steps = f".{steps}"
        if self.sort == "word":
            return f"({steps} | scalars)"
        test = 'text == "false"' if self.sort == "flag" else f"text | IN({jq_words(_NOTHING)}) | not"
        return f"({steps} | select({test}) | {json.dumps(self.word)})"

    def is_raised_in(self, node: Object) -> bool:
        """Tell whether, as a flag or a count, it speaks of a failure in one object."""
        texts = [text_of(value).lower() for value in _values_at(node, self.path)]
        if self.sort == "flag":
            return "false" in texts
        return self.sort == "trouble" and any(text not in _NOTHING for text in texts)


def signs_in(nodes: Iterable[Tree], is_left_aside: Callable[[str, Tree], bool]) -> list[Sign]:
    """Return the signs at any depth of some objects or lists, but for the keys and values that are left aside."""
    found: dict[Path, list[Tree]] = {}
    for node in nodes:
        for key, value in _entries_of(node):
            if not is_left_aside(key or "", value):
                _gather(value, (key,), found, is_left_aside)
    signs = []
    for path, values in found.items():
        if sort := _sort_of(path, values):
            signs.append(Sign(path, sort))
    return signs


def jq_words(words: Iterable[str]) -> str:
    """Write some words as the arguments of a jq function."""
    return ", ".join(map(json.dumps, words))


def _gather(value: Tree, path: Path, found: dict[Path, list[Tree]], is_left_aside: Callable[[str, Tree], bool]) -> None:
    name = hints.key_of(path[-1] or "")
    if name in _SETTINGS and is_nested(value):
        return
    if not is_nested(value) or _TROUBLE.fullmatch(name):
        found.setdefault(path, []).append(value)
        return
    # The keys of like objects are ids, and tomorrow's file may have others.
    has_ids = isinstance(value, dict) and len(value) > 2 and all(isinstance(entry, dict) for entry in value.values())
    for key, entry in _entries_of(value):
        if not is_left_aside("", entry):
            _gather(entry, (*path, None if has_ids else key), found, is_left_aside)


def _entries_of(node: Tree) -> Iterable[tuple[str | None, Tree]]:
    if isinstance(node, dict):
        return node.items()
    if isinstance(node, list):
        return [(None, entry) for entry in node]
    return ()


def _sort_of(path: Path, values: list[Tree]) -> Sort | None:
    keys = [hints.key_of(key) for key in path if key is not None]
    name, texts = "".join(keys[-1:]), list(map(text_of, values))
    if any(map(hints.NOT_THE_REAL_RESULT.match, keys)):
        return None
    if _FLAG.fullmatch(name) and share(texts, lambda text: text.lower() in ("true", "false")):
        return "flag"
    if _TROUBLE.fullmatch(name):
        is_measured = share(texts, re.compile(r"-?\d*\.\d+").fullmatch) > 0
        return None if is_measured else "trouble"
    if name.endswith(hints.OUTCOME_NAMES) and has_few_words(texts):
        return "word"
    has_results = share(texts, lambda text: hints.key_of(text) in hints.TEST_WORDS)
    if has_results and has_few_words(texts) and not _NO_OUTCOME.fullmatch(name):
        return "word"
    return None


def _values_at(node: Tree, path: Path) -> Iterator[Tree]:
    if not path:
        yield node
        return
    inside: Iterable[Tree] = ()
    if isinstance(node, dict):
        inside = node.values() if path[0] is None else [node.get(path[0])]
    elif isinstance(node, list) and path[0] is None:
        inside = node
    for entry in inside:
        yield from _values_at(entry, path[1:])
