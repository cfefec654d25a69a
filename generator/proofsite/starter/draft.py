"""The `sources:` of a first config, and what the user is told about them."""

import glob
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from proofsite.config.project import DATA_FOLDER, Project
from proofsite.config.words import yaml_list, yaml_word
from proofsite.files.data_file import DataFile, distinct, matching
from proofsite.files.git import Git
from proofsite.formats.discovery import data_files, holds_data, without_own_pages
from proofsite.kinds.catalog import kind_named
from proofsite.model.grouping import grouped
from proofsite.model.problems import quoted, refusal
from proofsite.model.wording import joined, listed, plural
from proofsite.starter import hints
from proofsite.starter.environment_globs import EnvironmentGlobs, environment_globs
from proofsite.starter.globs import patterns_for, without_numbers
from proofsite.starter.proposal import Proposal
from proofsite.starter.reading_back import ids_in
from proofsite.starter.scripts import needs_code_page
from proofsite.starter.search import Search, search
from proofsite.starter.sorting import Sorter, Source
from proofsite.starter.source_lines import mapping_lines, yaml_text

_WHAT_IT_HOLDS = {
    "ledger": "results",
    "validation": "results in layers",
    "tests": "test results",
    "plan": "tasks, whose states are claims and no proof",
    "requirements": "requirements, which only linked results can prove",
}


@dataclass
class Draft:
    """The sources that `init` has found so far."""

    project: Project
    # The lines under `sources:`.
    lines: list[str] = field(default_factory=list)
    # What each source was taken for, and what was left out.
    notes: list[str] = field(default_factory=list)
    # What the user must decide before a source loads, by its name.
    questions: dict[str, list[str]] = field(default_factory=dict)
    per_run_paths: list[str] = field(default_factory=list)
    _names: set[str] = field(default_factory=set)

    def add_sources(self, paths: Sequence[str]) -> None:
        """Draft sources for the data at some paths or, with none, for whatever the project has."""
        self._names.update(self.project.config.sources)
        sorter, found = Sorter(), Search()
        if paths:
            sorter.add_named(distinct(file for path in paths for file in _files_at(self.project, path)))
        else:
            found = search(self.project)
            sorter.add_named(data_files(self.project))
            sorter.add_found(without_own_pages(found.files))
        for source in sorter.sources():
            if source.format:
                self._add_recognised(source.files, source.format.kind, source.id_pattern)
            else:
                self._add_mapped(source)
        left_out = list(_passed_over(sorter, found))
        if not self.lines:
            remedy = joined(
                ". ", f"put your data in {DATA_FOLDER}/, or name it: proofsite init FILE", " ".join(left_out)
            )
            raise refusal(f"{DATA_FOLDER}/", "there is no data to look at", remedy)
        if left_out:
            self.notes += [*left_out, "To draft a source for one of those: proofsite init FILE"]

    def _add_recognised(self, files: list[DataFile], kind: str, id_pattern: str) -> None:
        placed = None if kind_named(kind).has_claims else environment_globs(self.project, files, takes_ending=True)
        paths = placed.patterns if placed else patterns_for(self.project, files, takes_ending=True)
        name = self._add_source(kind, kind, files, paths)
        self._require_environments(placed)
        self.notes.append(f"{_shown(files)} is the source {name}: {_WHAT_IT_HOLDS[kind]}.")
        keys = [f"    id_pattern: {yaml_text(id_pattern)}"] if id_pattern else []
        self.lines += keys
        if files[0].syntax != "markdown" or len(files) == 1 or not self._share_ids(files, kind, keys):
            return
        part = _part_that_differs(files)
        self.lines.append(f"    id: {yaml_list([part, 'id'])}  # its files use the same ids")
        self.notes.append(f'Its files use the same ids, so tag tests with "{files[0].own_fields[part]} ID", not "ID".')
        if kind == "plan":
            states = ", ".join(f"{state}: [{state}]" for state in hints.STATE_WORDS)
            self.lines += ["    title: title", "    status: status", f"    states: {{{states}}}"]

    def _share_ids(self, files: Sequence[DataFile], kind: str, keys: Sequence[str]) -> bool:
        name = self._unused("trial")
        seen: set[str] = set()
        for file in files:
            lines = [f"  {name}:", f"    kind: {kind}", f"    path: {yaml_word(file.name)}", *keys]
            ids = ids_in(self.project, lines, name)
            if not seen.isdisjoint(ids):
                return True
            seen |= ids
        return False

    def _add_mapped(self, source: Source) -> None:
        files, proposal = source.files, source.proposal
        are_named_freely = len({without_numbers(file.path.stem) for file in files}) > 1
        paths = patterns_for(self.project, files, takes_ending=are_named_freely, stem=proposal.file_pattern)
        placed = None
        if not proposal.has_claims:
            placed = environment_globs(self.project, files, are_named_freely, proposal.file_pattern)
        if placed:
            paths = placed.patterns
        if placed and proposal.environment == "$file" and len(placed.environments) == len(files):
            proposal = replace(proposal, environment="")
        name = self._add_source(_name_for(files, proposal.sheet), proposal.kind, files, paths)
        self._require_environments(placed)
        part = _part_that_differs(files)
        self.lines += [f"    {line}" for line in mapping_lines(proposal.with_file_field(part))]
        shown = joined(", sheet ", _shown(files), proposal.sheet)
        if questions := list(_questions(proposal, shown)):
            self.questions[name] = questions
        if proposal.origin:
            self.notes.append(f"{shown} is the source {name}: {proposal.origin}.")
        elif proposal.id:
            self.notes.append(f"{shown} is the source {name}: {_WHAT_IT_HOLDS[proposal.kind]}. {_to_check(proposal)}")
        if any(map(needs_code_page, files)):
            self.lines.append("    # encoding: cp1251  # or whichever code page it has, such as cp932 or gbk")
            self.notes.append(f"{shown} is not UTF-8, and may be garbled. Save it as UTF-8, or set its `encoding`.")

    def _add_source(self, name: str, kind: str, files: Sequence[DataFile], paths: list[str]) -> str:
        name = self._unused(name)
        self._names.add(name)
        written_paths = yaml_list(paths) if len(paths) > 1 else yaml_text(paths[0])
        self.lines += [f"  {yaml_word(name)}:", f"    kind: {kind}", f"    path: {written_paths}"]
        names = b"\0".join(os.fsencode(file.path) for file in files)
        is_ignored = bool(Git(self.project.root).run("check-ignore", "-z", "--stdin", stdin=names).stdout)
        if is_ignored or kind_named(kind).options.per_run_by_default:
            self.per_run_paths += paths
        if is_ignored:
            self.lines.append("    per_run: true  # git ignores this data, so it stays out of the committed pages")
        return name

    def _require_environments(self, placed: EnvironmentGlobs | None) -> None:
        """List the environments that report today, so that one whose job writes nothing is missed."""
        if placed and len(placed.environments) > 1:
            self.lines.append(f"    environments: {yaml_list(placed.environments)}  # each must have results")

    def _unused(self, wanted: str) -> str:
        name, number = wanted, 1
        while name in self._names:
            number += 1
            name = f"{wanted}-{number}"
        return name


def _files_at(project: Project, path: str) -> list[DataFile]:
    if (project.root / path).is_dir():
        files = list(filter(holds_data, matching(project.root, f"{glob.escape(path)}/**/*")))
    else:
        files = matching(project.root, path)
    if not files:
        raise refusal(path, "there is no data file here", "correct the path")
    return files


def _name_for(files: Sequence[DataFile], sheet: str) -> str:
    """Return a source's name: that of its sheet, of its files without their numbers, or else of their folder."""
    stem = sheet or files[0].path.stem
    if len(files) > 1:
        stems = {without_numbers(file.path.stem) for file in files}
        stem = min(stems) if len(stems) == 1 else files[0].own_fields["$folder"].replace(DATA_FOLDER, "")
    return re.sub(r"[^a-z0-9]+", "-", stem.lower()).strip("-")[:30].rstrip("-") or "data"


def _part_that_differs(files: Sequence[DataFile]) -> str:
    """Return the shortest of a file's own fields that tells some files apart."""
    for part in ("$file", "$folder"):
        if len({file.own_fields[part] for file in files}) == len(files):
            return part
    return "$path"


def _shown(files: Sequence[DataFile]) -> str:
    if len(files) == 1:
        return files[0].name
    return f"{files[0].name} (with {plural(len(files) - 1, 'like file')})"


def _to_check(proposal: Proposal) -> str:
    guess = f"the id {' + '.join(map(quoted, proposal.id))}"
    if proposal.layers:
        guess += f" and the layers {listed(list(map(quoted, proposal.layers)))}"
    elif proposal.status:
        guess += f" and the status {quoted(proposal.status)}"
    if proposal.repeats:
        return (
            f"Check that it has {guess}. An id comes again in {plural(proposal.repeats, 'record')}; the worst counts."
        )
    return f"Check that it has {guess}."


def _questions(proposal: Proposal, shown: str) -> Iterator[str]:
    if not proposal.field_names and not proposal.origin:
        yield f"init cannot tell what {shown} holds: it found no id with a status. Map it, or remove its source."
        return
    if not proposal.id:
        yield f"init cannot tell which fields tell the records of {shown} apart. Name them under `id:`."
    elif proposal.lacking_id:
        yield f"{shown} has {plural(proposal.lacking_id, 'record')} with no id. Give each one, or leave them out."
    if proposal.is_contested:
        rivals = listed(list(map(quoted, proposal.rivals)))
        yield f"{shown} has results under {rivals} too, so init counts no word as verified."
    if words := proposal.undecided_words:
        yield f"Say what they mean: put {listed(list(map(quoted, words)))} of {shown} under `{proposal.words_key}:`."


def _passed_over(sorter: Sorter, found: Search) -> Iterator[str]:
    reasons = sorter.passed_over | dict.fromkeys(found.too_large, "too large to look into unasked")
    for reason, names in grouped(reasons, reasons.__getitem__).items():
        yield f"Passed over {listed(names, 10)}: {reason}."
    if found.fixtures:
        folders = listed([folder for folder, _ in found.fixtures.most_common()])
        yield f"Passed over {plural(found.fixtures.total(), 'file')} in {folders}: taken for fixtures or examples."
