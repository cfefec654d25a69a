"""Holding typed proof against the clock and against git, which generated pages never do."""

import posixpath
from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime, timedelta
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from proofsite.files.dates import read_date
from proofsite.files.file_history import FileHistory, Revision
from proofsite.files.json_text import parse_json
from proofsite.files.text import decode
from proofsite.files.tree import Tree, name_key, text_of
from proofsite.files.yaml_text import parse_yaml
from proofsite.kinds.claims.evidence import cited_file, date_of
from proofsite.kinds.claims.typed_proof import proofs_of
from proofsite.kinds.claims.words import FUTURE
from proofsite.model.citations import citation_in
from proofsite.model.facts import Item, Result, SourceFacts
from proofsite.model.lapses import Change, Lapse
from proofsite.model.problems import InputError, Place

# The time zone in which each day starts first.
_EARLIEST_ZONE = timedelta(hours=14)

# A proof's file and its date.
_Proof = tuple[str, date | None]


def checked(source: SourceFacts, root: Path, today: date) -> SourceFacts:
    """Return a source whose evidence from the future has no weight, and whose proof has lapsed where git shows that."""
    last_day = _last_day(today)
    source = _with_evidence(source, lambda entry: _without_future(entry, last_day))
    cited = {_identity(proof) for claim in source.items for proof in proofs_of(claim) if cited_file(proof)}
    if not cited:
        return source
    changes = _changes_since(cited, FileHistory(root, today), source.files)
    return _with_evidence(source, lambda entry: _with_lapse(entry, changes))


def _last_day(today: date) -> date:
    """Return the last day that is not the future. Where a proof was typed, it may be tomorrow already."""
    if today != date.today():
        return today
    return max(today, (datetime.now(UTC) + _EARLIEST_ZONE).date())


def _with_evidence(source: SourceFacts, revised: Callable[[Result], Result]) -> SourceFacts:
    """Return a source with each entry of its claims' evidence revised, or the very same source if none differs."""
    claims: list[Item] = []
    for claim in source.items:
        entries = tuple(map(revised, claim.results))
        claims.append(claim if entries == claim.results else replace(claim, results=entries))
    if tuple(claims) == source.items:
        return source
    return replace(source, items=tuple(claims))


def _without_future(entry: Result, last_day: date) -> Result:
    day = date_of(entry)
    if day is None or day <= last_day or entry.outcome not in ("verified", "partial"):
        return entry
    return replace(entry, outcome="unverified", flags=entry.flags | {FUTURE})


def _with_lapse(entry: Result, changes: dict[_Proof, Change]) -> Result:
    change = changes.get(_identity(entry))
    if change is None or entry.outcome != "verified":
        return entry
    if entry.is_hidden("source"):
        change = replace(change, name="")
    return replace(entry, lapse=Lapse(entry.run, (change,)))


def _identity(proof: Result) -> _Proof:
    return cited_file(proof), date_of(proof)


def _changes_since(cited: set[_Proof], history: FileHistory, claim_files: tuple[str, ...]) -> dict[_Proof, Change]:
    """Return what became of each file that was deleted, or changed after its proof was dated and was in the source."""
    revisions = history.revisions({path for path, _ in cited})
    changes = {}
    later: dict[_Proof, list[Revision]] = {}
    for path, day in cited:
        if path in revisions and not (history.root / path).exists():
            changes[path, day] = Change("cited", path, "was deleted")
        else:
            later[path, day] = [revision for revision in revisions.get(path, []) if not day or revision.day > day]
    parents = _parents_of_latest_changes(later, history)
    names = {posixpath.basename(path) for path, _ in parents}
    versions = history.versions(set().union(*parents.values()), claim_files, names)
    proofs_in = cache(_proofs_in)
    for (path, day), commits in parents.items():
        earlier_versions = [version for commit in commits for version in versions.get(commit, ())]
        # By the file's name alone, so that correcting a line or a folder does not make it a new proof.
        if any((posixpath.basename(path), day) in proofs_in(version) for version in earlier_versions):
            changes[path, day] = Change("cited", path)
    return changes


def _parents_of_latest_changes(revisions: dict[_Proof, list[Revision]], history: FileHistory) -> dict[_Proof, set[str]]:
    """Return the commits before each file's real changes, back to the last that is no merge.

    A proof that is in none of them is newer than the change, and holds.
    """
    parents: dict[_Proof, set[str]] = {}
    while revisions := {proof: own for proof, own in revisions.items() if own}:
        latest = {proof: own[: _first_plain_commit(own) + 1] for proof, own in revisions.items()}
        real = history.real_changes({revision for own in latest.values() for revision in own})
        for proof, own in latest.items():
            parents.setdefault(proof, set()).update(revision.parent for revision in own if revision in real)
            revisions[proof] = [] if own[-1] in real else revisions[proof][len(own) :]
    return parents


def _first_plain_commit(revisions: list[Revision]) -> int:
    for position, revision in enumerate(revisions):
        if not revision.is_merge:
            return position
    return len(revisions)


def _proofs_in(version: bytes) -> set[_Proof]:
    """Return the file's name and the date of all that looks like evidence in an earlier version of a source."""
    text = decode(version).text
    for parse in (_as_json, _as_json_lines, _as_yaml):
        try:
            return set(_entries_in(parse(text)))
        except InputError:
            continue
    return set()


def _as_json(text: str) -> Tree:
    return parse_json(text, "")


def _as_json_lines(text: str) -> Tree:
    return [parse_json(line, "") for line in text.split("\n") if line.strip()]


def _as_yaml(text: str) -> Tree:
    return parse_yaml(text, "")


def _entries_in(tree: Tree) -> Iterator[_Proof]:
    waiting = [tree]
    while waiting:
        value = waiting.pop()
        if isinstance(value, list):
            waiting += value
        elif isinstance(value, dict):
            waiting += value.values()
            fields = {name_key(name): field for name, field in value.items()}
            if "kind" in fields and (citation := citation_in(text_of(fields.get("source")), may_go_up=True)):
                yield posixpath.basename(citation.path), _day_in(text_of(fields.get("date")))


def _day_in(text: str) -> date | None:
    try:
        return read_date(text, Place(""))
    except InputError:
        return None
