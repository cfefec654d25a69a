"""The files in `proof/`, format 1. A team commits them, so every later release must read these types.

A file is JSON Lines. Each outcome stands on one line with the hashes that decide whether it holds, and the order of
the lines does not matter. So git may merge two versions by keeping the lines of both, and no mixture can come to
vouch for a tree that nobody tested.
"""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from proofsite.files.safe_writes import replace_file
from proofsite.files.text import read_text
from proofsite.model.problems import Place, Problems, refusal
from proofsite.model.runs import Commit, Time

FOLDER = "proof"
ENDING = ".record.jsonl"
FORMAT = 1

_MERGE_RULE = f"*{ENDING} merge=union"
_REMEDY = "restore it from git, or delete it and run `proofsite record` again"


class Subject(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The first line: which claim and environment a file is about."""

    format: int
    source: str
    # Only where ids are unique within a group alone.
    group: str = ""
    id: str
    environment: str = ""


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """What one run showed of one check, or a sign-off."""

    outcome: Literal["passed", "partly passed", "failed"]
    # One of the claim's `test_names`. A sign-off has none.
    check: str = ""
    by: str = ""
    note: str = ""
    date: Time
    commit: Commit = ""
    ci_url: str = ""
    # The names of the tests that failed, and of the modules or classes that could not be run.
    failed: tuple[str, ...] = ()
    failed_to_run: tuple[str, ...] = ()
    # The hashes of tests' names, parted by spaces: those that passed, and those that neither passed nor failed.
    passed: str = ""
    skipped: str = ""
    # Those of `skipped` that ran: expected failures, passes in doubt and partial rows.
    doubtful: str = ""
    # Those of `passed` and `skipped` that are rows of a ledger or a validation, which must hold in each environment.
    rows: str = ""
    # Those of `skipped` that stand for a whole file or class, each followed by the hashes of its name and its
    # files, with colons between.
    wholes: str = ""
    # The hashes of the names of the classes and modules that the tests are in, each also with its source.
    homes: str = ""
    test_files: tuple[str, ...] = ()
    claim_hash: str
    files_hash: str


class Detail(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The hash of one thing that was vouched for. It only serves to name what changed."""

    of: Literal["claim", "test", "covers"]
    glob: str = ""
    name: str
    hash: str


class RecordFile(Struct, frozen=True):
    """One file of `proof/`."""

    # Its path from the project's folder.
    name: str
    subject: Subject
    entries: tuple[Entry, ...]
    details: tuple[Detail, ...]


def read_record_files(root: Path) -> list[RecordFile]:
    """Return a project's records, or raise every problem with them. Other files in their folder are the team's own."""
    problems = Problems()
    records = []
    for path in sorted(root.glob(f"{FOLDER}/**/*{ENDING}")):
        with problems.gathered():
            records.append(_read(path, path.relative_to(root).as_posix()))
    problems.raise_any()
    return records


def write_record_file(root: Path, record: RecordFile) -> None:
    """Store a record, in a folder whose records git merges line by line."""
    path = root / record.name
    path.parent.mkdir(parents=True, exist_ok=True)
    attributes = root / FOLDER / ".gitattributes"
    rules = attributes.read_bytes().splitlines() if attributes.exists() else []
    if _MERGE_RULE.encode() not in rules:
        replace_file(os.fspath(attributes), _as_lines([*rules, _MERGE_RULE.encode()]))
    lines = [record.subject, *record.entries, *record.details]
    replace_file(os.fspath(path), _as_lines(msgspec.json.format(msgspec.json.encode(line), indent=0) for line in lines))


def _as_lines(lines: Iterable[bytes]) -> bytes:
    return b"".join(line + b"\n" for line in lines)


def _read(path: Path, name: str) -> RecordFile:
    lines = []
    for number, text in enumerate(read_text(path, name).split("\n"), 1):
        if text.strip():
            lines.append(_parsed(text, Place(name, number)))
    distinct = list(dict.fromkeys(lines))
    subjects = [line for line in distinct if isinstance(line, Subject)]
    entries = [line for line in distinct if isinstance(line, Entry)]
    if len(subjects) != 1 or not entries:
        raise refusal(name, "a record needs one line with its `format` and `id`, and one with an `outcome`", _REMEDY)
    return RecordFile(name, subjects[0], tuple(entries), tuple(line for line in distinct if isinstance(line, Detail)))


def _parsed(text: str, place: Place) -> Subject | Entry | Detail:
    try:
        values = msgspec.json.decode(text, type=dict[str, object])
        if "outcome" in values:
            return _consistent(msgspec.convert(values, Entry), place)
        if "format" not in values:
            return msgspec.convert(values, Detail)
        if msgspec.convert(values["format"], int) > FORMAT:
            raise refusal(place, "a newer proofsite wrote this record", "upgrade to a newer proofsite")
        return msgspec.convert(values, Subject)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise refusal(place, f"this is no line of a record ({error})", _REMEDY) from error


def _consistent(entry: Entry, place: Place) -> Entry:
    """Return an entry, unless it says neither who signed it nor which tests its outcome is from."""
    if entry.check:
        is_whole = (entry.outcome == "failed") == bool(entry.failed or entry.failed_to_run)
        is_whole = is_whole and (entry.outcome == "failed" or bool(entry.passed or entry.skipped))
    else:
        is_whole = bool(entry.by) and entry.outcome != "partly passed"
    if not is_whole:
        raise refusal(place, "this outcome does not fit the rest of its line", _REMEDY)
    return entry
