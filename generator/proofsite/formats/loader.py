"""A project's files to the facts that the judge is given."""

from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from proofsite.config.project import Project
from proofsite.config.renames import moves_in
from proofsite.config.sources import RecordOptions, SourceOptions
from proofsite.files.data_file import DataFile, distinct, matching
from proofsite.files.git import Git
from proofsite.files.receipts import read_receipts
from proofsite.files.repository_files import RepositoryFiles
from proofsite.formats import mapping
from proofsite.formats.catalog import formats_of
from proofsite.formats.discovery import (
    as_configured,
    discover,
    format_for,
    logs_with_results,
    unread_files,
    without_own_pages,
)
from proofsite.formats.environments import with_environments
from proofsite.formats.format import Format
from proofsite.formats.hiding import Hiding
from proofsite.formats.vouching import with_receipts
from proofsite.kinds.catalog import kind_named
from proofsite.kinds.claims.parents import Parents
from proofsite.kinds.reader import Contents, SourceReader
from proofsite.model.facts import Facts, Presence, ProjectFiles, Recorded, SourceFacts, Vocabulary
from proofsite.model.moves import Move
from proofsite.model.problems import Problem, Problems, quoted


class Loader:
    """Reads each source of a project at most once. Facts leave it with their hidden fields already taken out."""

    def __init__(self, project: Project, unread: Collection[str] = ()) -> None:
        """Take a project, and the names of any sources whose files are not to be looked for."""
        self.unread = unread
        self._project = project
        self._problems = Problems()
        self._hiding = Hiding(project)
        self._options = dict(project.config.sources)
        # With no `sources:`, the files of each kind that are yet to be read.
        self._discovered: dict[str, list[DataFile]] = {}
        if not self._options:
            self._discovered = discover(project, self._problems)
            self._options = {kind: kind_named(kind).options(kind=kind, path=()) for kind in self._discovered}
        self._sources: dict[str, SourceFacts] = {}
        self._paths: dict[str, Path] = {}
        # The files whose environment is in their path.
        self._placed: set[str] = set()

    def load(self, with_run: bool) -> Facts:
        """Return the facts, or raise every problem. Without `with_run`, per-run sources and receipts stay unread."""
        sources = []
        for name, options in self._options.items():
            if name in self.unread:
                sources.append(_without_items(name, options, "absent"))
            elif with_run or not options.is_per_run:
                with self._problems.gathered():
                    sources.append(self._source(name, options))
            elif self._project.config.sources:
                # A discovered one is left out: results that happen to lie there must not change generated pages.
                sources.append(_without_items(name, options, "unread"))
        self._problems.raise_any()
        self._hiding.refuse_near_misses()
        renames, moves = self._project.config.final_ids, self._moves(sources)
        facts = Facts(self._project.title, _with_parents(sources), self._project.labels, renames=renames, moves=moves)
        if not with_run:
            return replace(facts, awaits_results=self._may_get_results())
        return self._with_surroundings(facts)

    def _moves(self, sources: list[SourceFacts]) -> tuple[Move, ...]:
        """Return the renames of sources and groups that are in effect."""
        renames = self._project.config.renamed
        if all(rename.old for rename in renames):
            return ()
        groups = {source.name: {item.group.casefold() for item in source.items} for source in sources}
        return tuple(moves_in(renames, groups))

    def _with_surroundings(self, facts: Facts) -> Facts:
        """Add what lies around the data on this machine: receipts, files that nothing reads, and the tests' files."""
        project = self._project
        if receipts := read_receipts(project.root):
            facts = with_receipts(facts, receipts, self._paths, self._placed)
        has_optional = any(options.optional for options in self._options.values())
        if has_optional or any(source.per_run or kind_named(source.kind).index for source in facts.sources):
            files = RepositoryFiles(project.root, project.site_dir)
            precedes = cache(Git(project.root).precedes)
            facts = replace(facts, project_files=ProjectFiles(files.named, project.root.as_posix(), precedes))
        return replace(facts, unread_files=tuple(file.name for file in unread_files(project)))

    def hidden_source(self, source: SourceFacts) -> SourceFacts:
        """Return facts from an earlier report without the fields that their source hides today."""
        return self._hiding.applied_to(source, self._options[source.name])

    def hidden_result(self, source: str, record: Recorded) -> Recorded:
        """Return a record without the fields that the source of its claim hides."""
        return self._hiding.applied_to_fact(record, self._options[source])

    def warnings(self) -> list[Problem]:
        """Return what looks wrong in the config, going by the sources that were read and the files beside them."""
        return self._hiding.idle_names() + logs_with_results(self._project)

    def _may_get_results(self) -> bool:
        """Tell whether a run could bring results that claims rest on. With no `sources:`, any run could."""
        configured = self._project.config.sources.values()
        if not configured:
            return True
        return any(options.is_per_run for options in configured)

    def _source(self, name: str, options: SourceOptions) -> SourceFacts:
        if name in self._sources:
            return self._sources[name]
        if name in self._discovered:
            # Files hold their text and trees, so they are let go once they are read.
            files = self._discovered.pop(name)
        else:
            files = self._configured_files(name, options)
        source = _without_items(name, options, "absent")
        if files:
            source = _read(SourceReader(self._project, name, options, self._problems), files)
            self._paths |= {file.name: file.path for file in files}
            self._placed.update(file.name for file in files if file.environment)
        self._sources[name] = self._hiding.applied_to(source, options)
        return self._sources[name]

    def _configured_files(self, name: str, options: SourceOptions) -> list[DataFile]:
        files: list[DataFile] = []
        unmatched = []
        for pattern in options.path:
            found = without_own_pages(matching(self._project.root, pattern, environments=options.environments))
            files += found
            if not found:
                unmatched.append(pattern)
        # An optional source is absent as a whole. With only some of its files, failures could go missing unseen.
        if options.optional and not files:
            return []
        remedy = "correct the path, or produce the file first"
        if not files:
            remedy += "; if this source may be absent, set `optional: true`"
        place = self._project.place("sources", name, "path")
        for pattern in unmatched:
            self._problems.add(place, f"no file matches {quoted(pattern)}", remedy)
        return [as_configured(file, options) for file in distinct(files)]


def _with_parents(sources: Sequence[SourceFacts]) -> tuple[SourceFacts, ...]:
    of_claims = [source for source in sources if kind_named(source.kind).has_claims]
    parents = Parents(of_claims)
    found = {source.name: parents.found_for(source) for source in of_claims}
    return tuple(found.get(source.name, source) for source in sources)


def _read(reader: SourceReader, files: Sequence[DataFile]) -> SourceFacts:
    options = reader.options
    kind = kind_named(options.kind)
    files = _without_side_files(reader, files)
    contents = mapping.read(reader, files, kind) if options.is_mapped else _read_formats(reader, files)
    without_records = tuple(file.name for file in files if reader.counts.get(file.name) == 0)
    is_filtered = isinstance(options, RecordOptions) and bool(options.records)
    source = SourceFacts(
        name=reader.name,
        kind=kind.name,
        per_run=options.is_per_run,
        mapped=options.is_mapped,
        files=tuple(file.name for file in files),
        runs=tuple(map(reader.run_of, files)),
        items=tuple(contents.items),
        groups=tuple(contents.groups),
        fields=contents.fields,
        vocabulary=contents.vocabulary or Vocabulary(legend=kind.legend),
        ids_span_groups=contents.ids_span_groups,
        ragged=tuple(reader.ragged),
        passed_over=tuple(reader.passed_over),
        empty_files=() if is_filtered else without_records,
        filtered_files=without_records if is_filtered else (),
    )
    if not kind.has_claims:
        source = with_environments(reader, source)
    return kind.finish(reader, source)


def _without_side_files(reader: SourceReader, files: Sequence[DataFile]) -> list[DataFile]:
    """Leave out the files that a format's own keys name, which a glob under `path` may match too."""
    side_paths: set[Path] = set()
    for options in reader.options.format_options:
        for pattern in options.paths():
            side_paths.update(file.path for file in matching(reader.project.root, pattern))
    return [file for file in files if file.path not in side_paths]


def _read_formats(reader: SourceReader, files: Sequence[DataFile]) -> Contents:
    by_format: dict[Format, list[DataFile]] = {}
    for format in formats_of(reader.options.kind):
        # Its own keys name files, so it has something to read even if `path` gives it nothing.
        if format.options and reader.options.of_format(format.options).paths():
            by_format[format] = []
    for file in files:
        with reader.problems.gathered():
            by_format.setdefault(format_for(file, reader.options), []).append(file)
    contents = Contents()
    for format, own_files in by_format.items():
        assert format.read, "a format that only gives records is for a kind that is always mapped"
        contents.add(format.read(reader, own_files))
    return contents


def _without_items(name: str, options: SourceOptions, presence: Presence) -> SourceFacts:
    return SourceFacts(
        name=name, kind=options.kind, presence=presence, per_run=options.is_per_run, mapped=options.is_mapped
    )
