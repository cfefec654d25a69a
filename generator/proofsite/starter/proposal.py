"""Looking at an unknown file, to propose a mapping for it. A proposal is only ever shown to a person."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, name_key
from proofsite.files.records import read_table
from proofsite.files.tree import Tree, text_of

Rows = list[dict[str, Tree]]

# Only words with one possible meaning. `ok`, `yes`, `done` and `supported` may all be claims, not results.
VERDICT_WORDS = {
    "verified": ("pass", "passed", "verified"),
    "partial": ("partial",),
    "unverified": ("unverified", "untested", "nottested", "notrun", "skip", "skipped", "todo"),
    "unsupported": ("unsupported",),
    "failed": ("fail", "failed", "failing", "failure", "error", "broken"),
    "excluded": ("excluded",),
}
STATE_WORDS = {
    "done": ("done", "completed", "complete", "finished"),
    "in-progress": ("inprogress", "doing", "wip"),
    "open": ("open", "todo", "planned", "backlog", "notstarted"),
    "deferred": ("deferred", "postponed"),
    "cancelled": ("cancelled", "canceled"),
}
_RESULT_WORDS = {word for words in VERDICT_WORDS.values() for word in words} - {"todo"}
_STATUS_LIKE = {word for table in (VERDICT_WORDS, STATE_WORDS) for words in table.values() for word in words}
_STATUS_LIKE |= {"yes", "no", "true", "false", "ok", "supported", "green", "red"}

_STATUS_NAMES = (
    "status",
    "state",
    "result",
    "outcome",
    "verdict",
    "passes",
    "passed",
    "supported",
    "behavior",
    "actual",
)
_ID_NAMES = ("id", "key", "case", "path", "name", "test", "feature", "address")
_GROUP_NAMES = (
    "group",
    "parent",
    "domain",
    "module",
    "area",
    "category",
    "component",
    "section",
    "suite",
    "kind",
    "type",
)
_TITLE_NAMES = ("title", "name", "summary", "description")
_MAX_DEPTH = 6


@dataclass(frozen=True)
class Proposal:
    id: tuple[str, ...]
    status: str
    words: Counter[str]
    fields: list[str]
    group: str = ""
    title: str = ""
    records: str = ""
    columns: tuple[str, ...] = ()
    # Other fields that might be the status.
    rivals: tuple[str, ...] = ()
    score: float = 0
    lacking_id: int = 0
    # Another field holds results too, so a pass in this one may not be the pass that counts.
    contested: bool = False

    @property
    def is_plan(self) -> bool:
        """Words of work, and none of testing."""
        keys = set(map(name_key, self.words))
        return bool(keys & {*STATE_WORDS["done"], *STATE_WORDS["in-progress"]}) and not keys & _RESULT_WORDS


def propose(file: DataFile) -> Proposal | None:
    if file.is_table:
        return _for_table(file)
    found = (
        replace(each, records=path) for path, rows in _collections([file.tree], "", 0) if (each := _for_rows(rows))
    )
    return max(found, key=lambda each: (round(each.score), each.words.total()), default=None)


def _for_table(file: DataFile) -> Proposal | None:
    table = read_table(file, Layout())
    proposal = _for_rows([row.values for row in table.rows])
    if proposal and _lacks_header(proposal):
        columns = tuple(f"column{number}" for number in range(1, len(table.columns) + 1))
        proposal = _for_rows([row.values for row in read_table(file, Layout(columns=columns)).rows])
        return replace(proposal, columns=columns) if proposal else None
    return proposal


def _lacks_header(proposal: Proposal) -> bool:
    """The "header" of the status column is a word like those below it."""
    both_results = {name_key(proposal.status), *map(name_key, proposal.words)} <= _RESULT_WORDS
    return both_results or proposal.status in proposal.words


def _collections(nodes: Sequence[Tree], path: str, depth: int) -> Iterator[tuple[str, Rows]]:
    """Each set of records in a tree, with the jq filter that selects it. `nodes` is what `path` yields."""
    if depth > _MAX_DEPTH:
        return
    objects = [node for node in nodes if isinstance(node, dict)]
    if entries := [entry for node in nodes if isinstance(node, list) for entry in node if isinstance(entry, dict)]:
        yield f"{path}[]?" if path else "", entries
        yield from _collections(entries, f"{path or '.'}[]?", depth + 1)
        yield from _with_parents(entries, f"{path or '.'}[]?")
    pairs = [(key, value) for node in objects for key, value in node.items()]
    keyed = f"{path} | objects | to_entries[]" if path else "to_entries[]"
    if records := [value | {"key": key} for key, value in pairs if isinstance(value, dict)]:
        yield f"{keyed} | .key as $key | .value | objects | . + {{key: $key}}", records
    inner = [(key, *pair) for key, value in pairs if isinstance(value, dict) for pair in value.items()]
    if len({name for _, name, _ in inner}) > len(inner) / 2 and len(records) > 1:
        # The inner keys differ from object to object, so they are ids and not the names of fields.
        named: Rows = [{"parent": key, "key": name, "value": value} for key, name, value in inner]
        yield f"{keyed} | .key as $parent | .value | objects | to_entries[] | . + {{parent: $parent}}", named
    plain: Rows = [{"key": key, "value": value} for key, value in pairs if not isinstance(value, dict | list)]
    if len(objects) == 1 and plain:
        yield keyed, plain
    for name in list(dict.fromkeys(key for key, value in pairs if isinstance(value, dict | list)))[:30]:
        yield from _collections([node.get(name) for node in objects], path + jq_step(name), depth + 1)


def _with_parents(parents: Rows, path: str) -> Iterator[tuple[str, Rows]]:
    """Lists inside records, each entry with the id of the record that holds it."""
    owner = _named(list(parents[0]), _ID_NAMES)
    for name in (name for name, value in parents[0].items() if owner and isinstance(value, list)):
        lists = ((parent.get(owner), inner) for parent in parents if isinstance(inner := parent.get(name), list))
        rows = [entry | {"parent": key} for key, inner in lists for entry in inner if isinstance(entry, dict)]
        yield f"{path} | {jq_step(owner)} as $parent | {jq_step(name)}[]? | . + {{parent: $parent}}", rows


def jq_step(name: str) -> str:
    return f".{name}" if re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) else f".{json.dumps(name)}"


def _for_rows(rows: Rows) -> Proposal | None:
    nested = {name for row in rows for name, value in row.items() if isinstance(value, dict | list)}
    names = [name for name in dict.fromkeys(name for row in rows for name in row) if name not in nested][:100]
    columns = {name: [text_of(row.get(name)) for row in rows] for name in names}
    scores = {name: _status_score(name, values) for name, values in columns.items()}
    ranked = sorted((name for name in names if scores[name] >= 0.3), key=lambda name: -scores[name])
    if not ranked or len(names) < 2:
        return None
    status = ranked[0]
    others = [name for name in names if name not in ranked] or [name for name in names if name != status]
    group = _named([name for name in others if len(set(columns[name])) < len(rows)], _GROUP_NAMES)
    parts = _id_fields({name: columns[name] for name in others if name != group}, columns.get(group, [""] * len(rows)))
    title = _named([name for name in others if name not in parts], _TITLE_NAMES)
    score = min(scores[status], 1) + (len(rows) > 1) + len(rows).bit_length() + bool(group) * 0.6
    words = Counter(columns[status])
    lacking = sum(not any(row) for row in zip(*(columns[name] for name in parts), strict=True))
    rivals = tuple(ranked[1:])
    contested = any(name_key(word) in _RESULT_WORDS for name in rivals for word in set(columns[name]))
    proposal = Proposal(parts, status, words, names, group, title, "", (), rivals, score, lacking, contested)
    return proposal if parts and status != "key" else None


def _status_score(name: str, values: list[str]) -> float:
    counts = Counter(values)
    familiar = sum(count for word, count in counts.items() if name_key(word) in _STATUS_LIKE) / len(values)
    is_named = any(name_key(name).endswith(hint) for hint in _STATUS_NAMES)
    if re.search("expect|baseline|previous|target|planned", name_key(name)):
        return 0.3 * (familiar > 0)
    return familiar + (1 + (name_key(name) in _STATUS_NAMES)) * is_named * any(counts) + 0.01 * (len(counts) > 1)


def _named(names: list[str], hints: Sequence[str]) -> str:
    return next((name for hint in hints for name in names if name_key(name) == hint), "")


def _id_fields(columns: dict[str, list[str]], groups: list[str]) -> tuple[str, ...]:
    """The likeliest field that tells most records of a group apart, or else two that do.

    A few repeats are repeats. Adding a field to get rid of them would count one item twice.
    """

    def distinct(parts: tuple[str, ...]) -> int:
        return len(set(zip(groups, *(columns[name] for name in parts), strict=True)))

    exact = [name for hint in _ID_NAMES for name in columns if name_key(name) == hint]
    likely = dict.fromkeys([*exact[:1], *(name for name in columns if name_key(name).endswith("id")), *columns])
    filled = [name for name in likely if sum(map(bool, columns[name])) >= 0.9 * len(groups)][:8]
    if not filled:
        return ()
    choices = [(filled[0],), *((filled[0], name) for name in list(columns)[:8] if name != filled[0])]
    enough = len(groups) - max(1, len(groups) // 10)
    return choices[0] if distinct(choices[0]) >= enough else max([*choices, *zip(filled[1:])], key=distinct)
