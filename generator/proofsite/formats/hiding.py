"""`hide_fields`: chosen fields leave the facts before the judge, and so before any sentence is made from them.

It needs no list of fields: it walks the `known` and `fields` of every fact, which hold all free text.
"""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from proofsite.config.consistency import always_shown
from proofsite.config.project import Project
from proofsite.config.sources import SourceOptions
from proofsite.files.tables import EXTRA_CELLS
from proofsite.files.tree import name_key, without_unit
from proofsite.formats.catalog import source_types
from proofsite.formats.hidden_pairs import HiddenPairs
from proofsite.formats.pairs import pairs_in
from proofsite.formats.private_text import without_machine, without_secrets
from proofsite.kinds.catalog import KINDS
from proofsite.model.facts import Fact, Fields, Item, Originals, Result, SourceFacts, Subject
from proofsite.model.problems import Place, Problem, Problems, closest, quoted

AnyFact = TypeVar("AnyFact", bound=Fact)
AnySubject = TypeVar("AnySubject", bound=Subject)

# By the field that a pair became, in lower case, and its whole value.
_ChangedPairs = dict[tuple[str, str], str]

_MOST_PARTS = 12


class Hiding:
    """Hides the fields that a project's config names, and keeps track of the names that hide nothing."""

    def __init__(self, project: Project) -> None:
        self._project = project
        # The name of every field that was read. A mapped one counts even if its source is absent or unread.
        self._seen: set[str] = set()
        for options in project.config.sources.values():
            for role, columns in options.columns_by_role.items():
                if role not in ("id", "group", "status"):
                    self._seen.update(columns)

    def applied_to(self, source: SourceFacts, options: SourceOptions) -> SourceFacts:
        """Return a source's facts without their hidden fields and, if a run wrote them, without secrets."""
        source = self._without_named_fields(source, options)
        if not source.per_run:
            return source
        return replace(source, items=tuple(_without_secrets(item, self._project.root) for item in source.items))

    def applied_to_fact(self, fact: AnyFact, options: SourceOptions) -> AnyFact:
        """Return one fact without the fields that a source hides."""
        hider = self._hider(options, title_columns=())
        return hider.fact(fact) if hider else fact

    def _without_named_fields(self, source: SourceFacts, options: SourceOptions) -> SourceFacts:
        hider = self._hider(options, source.vocabulary.columns.get("title", ()))
        return hider.source(source) if hider else source

    def _hider(self, options: SourceOptions, title_columns: tuple[str, ...]) -> "_Hider | None":
        keys = hidden_keys(self._project, options, title_columns)
        if not keys:
            return None
        return _Hider(keys, self._seen)

    def refuse_near_misses(self) -> None:
        """Refuse a name that is nearly that of a field: it would publish the very field that was to stay private."""
        problems = Problems()
        for place, name, others in self._unmatched():
            if near := closest(name, others, cutoff=0.8):
                problems.add(place, f"no field is named {quoted(name)}", f"did you mean {quoted(near)}?")
        problems.raise_any()

    def idle_names(self) -> list[Problem]:
        """Return a warning for each name that hides nothing. It may be right: some fields occur only in some runs."""
        warnings = []
        for place, name, _ in self._unmatched():
            problem = f"no field is named {quoted(name)}, so that hides nothing in this run"
            warnings.append(Problem(place, problem, "check the name"))
        return warnings

    def _unmatched(self) -> Iterator[tuple[Place, str, list[str]]]:
        """Yield each name that no field has, with where it stands and the fields that its list leaves visible."""
        project = self._project
        lists = [(project.place("hide_fields"), project.config.hide_fields)]
        for source, options in project.config.sources.items():
            lists.append((project.place("sources", source, "hide_fields"), options.hide_fields))
        known = self._known_names()
        for place, names in lists:
            keys = set(map(name_key, names))
            others = [name for key, name in known.items() if key not in keys]
            for name in names:
                if name_key(name) not in known:
                    yield place, name, others

    def _known_names(self) -> dict[str, str]:
        """Return every name that would hide something, by its `name_key`."""
        names = ["title", "notes"]
        for kind in KINDS:
            names += kind.field_names
        names += sorted(self._seen.difference(always_shown(source_types())))
        known = {}
        for name in names:
            for part in _parts(name):
                known[name_key(part)] = part
        return known


def hidden_keys(project: Project, options: SourceOptions, title_columns: tuple[str, ...]) -> set[str]:
    """Return the `name_key` of each field that a source hides."""
    keys = set(map(name_key, options.with_built_in_names(project.config.hide_fields + options.hide_fields)))
    if keys.intersection(map(name_key, title_columns)):
        keys.add("title")
    if "notes" in keys:
        keys.add("note")
    return keys


def is_hidden(keys: set[str], name: str) -> bool:
    """Tell whether a field is one of the hidden ones, or part of one."""
    # The overflow of a ragged row may be the tail of any column.
    return name == EXTRA_CELLS or any(name_key(part) in keys for part in _parts(name))


class _Hider:
    """Hides the fields of one source."""

    def __init__(self, keys: set[str], seen: set[str]) -> None:
        self._seen = seen
        self._pairs = HiddenPairs(keys)
        self._hides = cache(partial(is_hidden, keys))

    def source(self, source: SourceFacts) -> SourceFacts:
        """Return a source with the fields of itself, its groups and its items hidden."""
        groups = tuple(map(self._subject, source.groups))
        items = tuple(map(self._subject, source.items))
        shown = replace(self.fact(source), groups=groups, items=items)
        self._seen.update(self._pairs.found)
        return shown

    def _subject(self, subject: AnySubject) -> AnySubject:
        results = tuple(self.fact(result, result.under) for result in subject.results)
        links = tuple(map(self.fact, subject.links))
        return replace(self.fact(subject), results=results, links=links)

    def fact(self, fact: AnyFact, under: str = "") -> AnyFact:
        """Return one fact with its fields hidden. `under` is the field that it was nested in."""
        known, fields = self._shown(fact.known, under), self._shown(fact.fields, under)
        if known == fact.known and fields == fact.fields:
            return fact
        if changed := _changed_pairs(fact.known.get("notes", ""), known.get("notes", "")):
            known, fields = _following(changed, fact.known, known), _following(changed, fact.fields, fields)
        return replace(fact, known=known, fields=fields, originals=Originals(fact.known, fact.fields))

    def _shown(self, fields: Fields, under: str) -> Fields:
        prefix = f"{under}." if under else ""
        shown = {}
        for name, value in fields.items():
            self._seen.add(prefix + name)
            if not self._hides(prefix + name):
                self._seen.update(pairs_in(value))
                shown[name] = self._pairs.shown(value)
        return shown


def _without_secrets(item: Item, root: Path) -> Item:
    """Treat an item's notes and fields as a test's message is treated, since a rig writes its errors there."""
    if not item.notes and not item.fields:
        return item
    known = dict(item.known)
    if item.notes:
        known["notes"] = without_machine(without_secrets(item.notes), root)
    fields = _cleaned(item.fields, root)
    if known == item.known and fields == item.fields:
        return item
    shown = _following(_changed_pairs(item.notes, known.get("notes", "")), item.fields, fields)
    originals = item.originals or Originals(item.known, item.fields)
    results = tuple(_result_without_secrets(result, root) for result in item.results)
    return replace(item, known=known, fields=shown, results=results, originals=originals)


def _result_without_secrets(result: Result, root: Path) -> Result:
    """Clean a result's fields. In a validation they are those of its row, which its item has too."""
    fields = _cleaned(result.fields, root)
    if fields == result.fields:
        return result
    return replace(result, fields=fields, originals=result.originals or Originals(result.known, result.fields))


def _cleaned(fields: Fields, root: Path) -> Fields:
    return {name: without_machine(without_secrets(value), root) for name, value in fields.items()}


def _changed_pairs(notes: str, shown_notes: str) -> _ChangedPairs:
    """Return what is left of each pair in some notes that hiding cut into."""
    shown = pairs_in(shown_notes)
    changed = {}
    for key, value in pairs_in(notes).items():
        if shown.get(key) != value:
            changed[f"notes.{key}".lower(), value] = shown.get(key, "")
    return changed


def _following(changed: _ChangedPairs, originals: Fields, shown: Fields) -> Fields:
    """Cut the fields that were made from pairs in the notes as the notes were. One may be part of a hidden value."""
    fields = {}
    for name, value in shown.items():
        left = changed.get((name.lower(), originals[name]))
        if left is None:
            fields[name] = value
        elif left:
            fields[name] = left
    return fields


def _parts(name: str) -> list[str]:
    """Return every slice of a dotted name, so that `owner` hides `economics.owner`. Numbers and units may go."""
    slices = [name, *name.split(".")]
    slices += [plain for part in slices if (plain := without_unit(part)) != part]
    parts = [part for part in name.split(".") if not part.isdigit()][-_MOST_PARTS:]
    for start in range(len(parts)):
        for end in range(start + 1, len(parts) + 1):
            slices.append(".".join(parts[start:end]))
    return slices
