"""Looking at an unknown file, to propose a mapping for it. A proposal is only ever shown to a person."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout
from proofsite.files.records import read_table
from proofsite.files.tree import is_nested, name_key, text_of
from proofsite.starter import hints
from proofsite.starter.record_sets import Object, record_sets

# The text of every row in each column.
_Columns = dict[str, list[str]]

_MOST_COLUMNS = 100
_MOST_ID_CANDIDATES = 8
# A column that scores less than this is not offered as the status.
_LEAST_SCORE = 0.3
_NOT_THE_REAL_RESULT = re.compile("expect|baseline|previous|target|planned")


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """A guess at a file's mapping."""

    id: tuple[str, ...]
    status: str
    # The words in the status field, and the names of all fields.
    words: Counter[str]
    fields: list[str]
    group: str = ""
    title: str = ""
    records: str = ""
    columns: tuple[str, ...] = ()
    # Other fields that might be the status.
    rivals: tuple[str, ...] = ()
    # How likely these records are to be the file's real data.
    score: float = 0
    lacking_id: int = 0
    # Another field holds results too, so a pass in this one may not be the pass that counts.
    contested: bool = False

    @property
    def is_claims(self) -> bool:
        """Whether it has words of work, and none of testing."""
        keys = set(map(name_key, self.words))
        return bool(keys & hints.WORK_WORDS) and not keys & hints.RESULT_WORDS

    @property
    def mapping(self) -> tuple[object, ...]:
        """What files must agree on to be one source."""
        return self.id, self.status, self.records, self.columns, frozenset(self.fields)


def combined(proposals: Sequence[Proposal]) -> Proposal:
    """Return one proposal for several files with the same mapping."""
    return replace(
        proposals[0],
        words=sum((proposal.words for proposal in proposals), Counter()),
        group=max(proposal.group for proposal in proposals),
        lacking_id=sum(proposal.lacking_id for proposal in proposals),
        contested=any(proposal.contested for proposal in proposals),
    )


def propose(file: DataFile) -> Proposal | None:
    """Return the likeliest mapping of a file, if anything in it looks like ids with a status."""
    if file.is_table:
        return _for_table(file)
    proposals = []
    for record_set in record_sets(file.tree):
        if proposal := _for_rows(record_set.rows):
            proposals.append(replace(proposal, records=record_set.filter))
    return max(proposals, key=lambda proposal: (round(proposal.score), proposal.words.total()), default=None)


def _for_table(file: DataFile) -> Proposal | None:
    table = read_table(file, Layout())
    proposal = _for_rows([row.values for row in table.rows])
    if proposal is None or not _lacks_header(proposal):
        return proposal
    columns = tuple(f"column{number}" for number in range(1, len(table.columns) + table.left_out + 1))
    table = read_table(file, Layout(columns=columns))
    if proposal := _for_rows([row.values for row in table.rows]):
        return replace(proposal, columns=columns)
    return None


def _lacks_header(proposal: Proposal) -> bool:
    """Tell whether the "header" of the status column is a word like those below it."""
    all_are_results = hints.RESULT_WORDS.issuperset(map(name_key, [proposal.status, *proposal.words]))
    return all_are_results or proposal.status in proposal.words


def _for_rows(rows: list[Object]) -> Proposal | None:
    columns = _plain_columns(rows)
    scores = {name: _status_score(name, values) for name, values in columns.items()}
    candidates = sorted((name for name in columns if scores[name] >= _LEAST_SCORE), key=lambda name: -scores[name])
    if not candidates or len(columns) < 2 or candidates[0] == "key":
        return None
    status, *rivals = candidates
    others = [name for name in columns if name not in candidates] or [name for name in columns if name != status]
    repeating = [name for name in others if len(set(columns[name])) < len(rows)]
    group = hints.first_named(repeating, hints.GROUP_NAMES)
    groups = columns.get(group, [""] * len(rows))
    id_fields = _id_fields({name: columns[name] for name in others if name != group}, groups)
    if not id_fields:
        return None
    return Proposal(
        id=id_fields,
        status=status,
        words=Counter(columns[status]),
        fields=list(columns),
        group=group,
        title=hints.first_named([name for name in others if name not in id_fields], hints.TITLE_NAMES),
        rivals=tuple(rivals),
        score=_records_score(scores[status], len(rows), has_group=bool(group)),
        lacking_id=sum(not any(parts) for parts in _values_by_row(columns, id_fields)),
        contested=any(_holds_results(columns[name]) for name in rivals),
    )


def _plain_columns(rows: list[Object]) -> _Columns:
    """Return the fields that hold a single value in every row."""
    is_plain: dict[str, bool] = {}
    for row in rows:
        for name, value in row.items():
            is_plain[name] = is_plain.get(name, True) and not is_nested(value)
    names = [name for name in is_plain if is_plain[name]]
    columns = {}
    for name in names[:_MOST_COLUMNS]:
        columns[name] = [text_of(row.get(name)) for row in rows]
    return columns


def _status_score(name: str, values: list[str]) -> float:
    """Score how much a column looks like a status: by its words, and above all by its name."""
    counts = Counter(values)
    familiar = sum(count for word, count in counts.items() if name_key(word) in hints.STATUS_WORDS)
    key = name_key(name)
    if _NOT_THE_REAL_RESULT.search(key):
        return _LEAST_SCORE if familiar else 0
    score = familiar / len(values)
    if any(values) and key in hints.STATUS_NAMES:
        score += 2
    elif any(values) and key.endswith(hints.STATUS_NAMES):
        score += 1
    if len(counts) > 1:  # This only breaks a tie.
        score += 0.01
    return score


def _records_score(status_score: float, rows: int, has_group: bool) -> float:
    score = min(status_score, 1) + rows.bit_length()
    if rows > 1:
        score += 1
    if has_group:
        score += 0.6
    return score


def _holds_results(values: list[str]) -> bool:
    return not hints.RESULT_WORDS.isdisjoint(map(name_key, set(values)))


def _id_fields(columns: _Columns, groups: list[str]) -> tuple[str, ...]:
    """Return the likeliest field that tells most records of a group apart, or else two that do.

    A few repeats are repeats. Adding a field to get rid of them would count one item twice.
    """

    def distinct(fields: tuple[str, ...]) -> int:
        return len(set(zip(groups, _values_by_row(columns, fields), strict=True)))

    candidates = _id_candidates(columns, len(groups))
    if not candidates:
        return ()
    likeliest, *others = candidates
    enough = len(groups) - max(1, len(groups) // 10)
    if distinct((likeliest,)) >= enough:
        return (likeliest,)
    pairs = [(likeliest, name) for name in list(columns)[:_MOST_ID_CANDIDATES] if name != likeliest]
    choices: list[tuple[str, ...]] = [(likeliest,), *pairs, *[(name,) for name in others]]
    return max(choices, key=distinct)


def _id_candidates(columns: _Columns, rows: int) -> list[str]:
    """Return the fields that nearly every row has, with those that are named like an id first."""
    names = [name for name in columns if name_key(name).endswith("id")] + list(columns)
    if best := hints.first_named(list(columns), hints.ID_NAMES):
        names.insert(0, best)
    filled = [name for name in dict.fromkeys(names) if rows - columns[name].count("") >= 0.9 * rows]
    return filled[:_MOST_ID_CANDIDATES]


def _values_by_row(columns: _Columns, fields: tuple[str, ...]) -> list[tuple[str, ...]]:
    return list(zip(*[columns[name] for name in fields], strict=True))
