"""The `records:` filter, which is plain jq with no way to see the environment or the clock."""

from itertools import islice

import jq

from proofsite.files import limits
from proofsite.files.json_text import parse_json
from proofsite.files.tree import Tree
from proofsite.model.problems import Place, refusal, shortened

# `halt` would end the records early without a word, and the others would make pages differ between machines.
_FORBIDDEN = ("now", "localtime", "strflocaltime(f)", "halt", "halt_error", "halt_error(f)", "input", "inputs")
_PRELUDE = "".join(f'def {name}: error("{name} is not available in a filter"); ' for name in _FORBIDDEN)
_PRELUDE += "def env: {}; def debug: .; def debug(f): .; def stderr: .; {} as $ENV | "


def select(program: str, json_text: str, file: str, place: Place) -> list[Tree]:
    """Run a filter on a file's JSON, and return what it yields. `place` is where the filter is written."""
    try:
        # Compiled alone first, so that errors point into the user's own text.
        jq.compile(program)
        # `tojson` keeps 14.10 as written, where the package's own conversion gives 14.1.
        compiled = jq.compile(f"{_PRELUDE}({program}\n) | tojson")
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
    for result in results:
        tree = parse_json(result, file)
        if isinstance(tree, list):
            records += tree
        else:
            records.append(tree)
    return records


def _cause(error: ValueError) -> str:
    first_line = str(error).partition("\n")[0]
    return shortened(first_line.removeprefix("jq: error: ").rstrip(":"), 200)
