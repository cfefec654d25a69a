"""The `records:` filter, which is plain jq with no way to see the environment or the clock."""

import re
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from functools import lru_cache
from itertools import islice
from typing import Any

import jq

from proofsite.files import limits
from proofsite.files.json_text import parse_json
from proofsite.files.tree import Bare, Tree
from proofsite.model.problems import Place, refusal, shortened

# `halt` would end the records early without a word, and the others would make pages differ between machines.
_FORBIDDEN = ("now", "localtime", "strflocaltime(f)", "halt", "halt_error", "halt_error(f)", "input", "inputs")
_PRELUDE = "".join(f'def {name}: error("{name} is not available in a filter"); ' for name in _FORBIDDEN)
_PRELUDE += "def env: {}; def debug: .; def debug(f): .; def stderr: .; {} as $ENV | "
# The numbers that jq writes its own way, as `1E+3` for `1e3` and `1E-7` for `0.0000001`.
_RESPELT_NUMBER = re.compile(r"[:,\[]\s*(-?\d+(?:\.\d+)?[eE][+-]?\d+|-?0\.0{6}\d+)(?=\s*[,}\]])")
_VARIABLE = re.compile(r"\$\s*(\w+)")


def select(program: str, json_text: str, file: str, place: Place, variables: Mapping[str, str]) -> list[Tree]:
    """Run a filter on a file's JSON, and return what it yields. `place` is where the filter is written."""
    arguments = tuple((name.removeprefix("$"), value) for name, value in variables.items())
    # A filter that takes nothing from its file's name is the same for every file.
    is_for_one_file = any(name in ("ARGS", *dict(arguments)) for name in _VARIABLE.findall(program))
    try:
        compiled = _compiled(program, arguments if is_for_one_file else ())
    except ValueError as error:
        raise refusal(place, f"the `records` filter does not compile ({_cause(error)})", "mend it") from error
    try:
        results = list(islice(compiled.input_text(json_text), limits.MAX_ITEMS + 1))
    except ValueError as error:
        problem = f"the `records` filter failed ({_cause(error)})"
        raise refusal(file, problem, f"make the filter at {place} fit this file") from error
    if len(results) > limits.MAX_ITEMS:
        raise limits.too_many(file)
    records: list[Tree] = []
    spellings = _written_spellings(json_text)
    for result in results:
        tree = parse_json(result, file)
        if spellings:
            tree = _as_written(tree, spellings)
        if isinstance(tree, list):
            records += tree
        else:
            records.append(tree)
    return records


@lru_cache(maxsize=16)
def _compiled(program: str, arguments: tuple[tuple[str, str], ...]) -> Any:
    """Compile a filter, which takes far longer than running it on a small file."""
    # Compiled alone first, so that errors point into the user's own text.
    jq.compile(program, dict(arguments))
    # `tojson` keeps 14.10 as written, where the package's own conversion gives 14.1.
    return jq.compile(f"{_PRELUDE}({program}\n) | tojson", dict(arguments))


def _written_spellings(json_text: str) -> dict[str, str]:
    """Return how the file spells each number that jq respells. A number with two spellings is left to jq."""
    found: dict[str, set[str]] = {}
    for written in set(_RESPELT_NUMBER.findall(json_text)):
        with suppress(InvalidOperation):
            found.setdefault(str(Decimal(written)), set()).add(written)
    return {own: min(written) for own, written in found.items() if len(written) == 1}


def _as_written(tree: Tree, spellings: Mapping[str, str]) -> Tree:
    if isinstance(tree, dict):
        return {key: _as_written(value, spellings) for key, value in tree.items()}
    if isinstance(tree, list):
        return [_as_written(entry, spellings) for entry in tree]
    if isinstance(tree, Bare) and tree in spellings:
        return Bare(spellings[tree])
    return tree


def _cause(error: ValueError) -> str:
    first_line = str(error).partition("\n")[0]
    return shortened(first_line.removeprefix("jq: error: ").rstrip(":"), 200)
