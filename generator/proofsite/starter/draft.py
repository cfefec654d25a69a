"""The `sources:` of a first config, with comments, and what the user is told to check in them."""

import glob
import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from proofsite.config.project import CONFIG_FILE, DATA_FOLDER, Project
from proofsite.config.words import folded, yaml_list, yaml_word
from proofsite.files.data_file import SYNTAX_OF_ENDING, DataFile, distinct, matching
from proofsite.files.git import Git
from proofsite.files.tree import name_key
from proofsite.formats.discovery import data_files, recognise
from proofsite.kinds.catalog import kind_named
from proofsite.model.problems import Place, Problems, quoted, refusal, shortened
from proofsite.model.wording import listed, plural, visible
from proofsite.starter.globs import patterns_for, without_numbers
from proofsite.starter.hints import STATE_WORDS, VERDICT_WORDS
from proofsite.starter.proposal import Proposal, combined, propose
from proofsite.starter.record_sets import jq_step

_MOST_WORDS = 40
_NO_GUESS = Proposal(id=("id",), status="status", words=Counter(), fields=[])


@dataclass
class Draft:
    """The sources that `init` has found so far."""

    project: Project
    # The lines under `sources:`.
    lines: list[str] = field(default_factory=list)
    advice: list[str] = field(default_factory=list)
    per_run_paths: list[str] = field(default_factory=list)
    _names: Counter[str] = field(default_factory=Counter)

    def add_sources(self, paths: Sequence[str]) -> None:
        """Draft a source for the data at some paths or, with none, for whatever the project has."""
        files: list[DataFile] = []
        for path in paths:
            files += _files_at(self.project, path)
        files = distinct(files) or data_files(self.project)
        problems = Problems()
        if files:
            self._add_files(files, problems, is_surely_data=True)
        else:
            # With nothing to go by, the project's own folder is tried, and whatever makes no sense is passed over.
            self._add_files(_with_data_endings(matching(self.project.root, "*")), Problems(), is_surely_data=False)
        if not self.lines:
            remedy = f"put your data in {DATA_FOLDER}/, or name it: proofsite init FILE"
            problems.add(Place(f"{DATA_FOLDER}/"), "there is no data to look at", remedy)
        problems.raise_any()

    def _add_files(self, files: list[DataFile], problems: Problems, is_surely_data: bool) -> None:
        recognised: dict[str, list[DataFile]] = {}
        # Files that differ only by a number in their names, and that one mapping fits.
        series: dict[object, dict[DataFile, Proposal]] = {}
        for file in files:
            with problems.gathered():
                if format := recognise(file):
                    recognised.setdefault(format.kind, []).append(file)
                    continue
                proposal = propose(file) or _NO_GUESS
                if is_surely_data or proposal.words.total() > 1:
                    key = file.path.parent, without_numbers(file.path.stem), file.ending, proposal.mapping
                    series.setdefault(key, {})[file] = proposal
        for proposals in series.values():
            self._add_mapped(list(proposals), combined(list(proposals.values())))
        for kind, alike in recognised.items():
            self._add_source(kind, kind, alike, is_native=True)

    def _add_source(self, name: str, kind: str, files: Sequence[DataFile], is_native: bool) -> None:
        self._names[name] += 1
        if self._names[name] > 1:
            name = f"{name}-{self._names[name]}"
        paths = patterns_for(self.project, files, is_native)
        written_paths = yaml_list(paths) if len(paths) > 1 else yaml_text(paths[0])
        self.lines += [f"  {yaml_word(name)}:", f"    kind: {kind}", f"    path: {written_paths}"]
        is_ignored = Git(self.project.root).ask("check-ignore", "--", *[file.name for file in files])
        if is_ignored or kind_named(kind).options.per_run_by_default:
            self.per_run_paths += paths
        if is_ignored:
            self.lines.append("    per_run: true  # git ignores this data, so it stays out of the committed pages")

    def _add_mapped(self, files: Sequence[DataFile], proposal: Proposal) -> None:
        stem = files[0].path.stem
        shown = files[0].name
        if len(files) > 1:
            stem = without_numbers(stem)
            shown += f" (with {plural(len(files) - 1, 'like file')})"
        name = re.sub(r"[^a-z0-9]+", "-", stem.lower()).strip("-")[:30].rstrip("-") or "data"
        kind, key, known_words = "ledger", "verdicts", VERDICT_WORDS
        if proposal.is_claims:
            kind, key, known_words = "plan", "states", STATE_WORDS
        meanings, undecided = _sorted_words(proposal, known_words)
        self._add_source(name, kind, files, is_native=False)
        lines = [*_field_lines(proposal), *_word_comments(proposal, undecided), f"{key}:"]
        lines += [f"  {meaning}: {yaml_list(words)}" for meaning, words in meanings.items()]
        self.lines += [f"    {line}" for line in lines]
        if not proposal.fields:
            self.advice.append(f"No id and status were found in {shown}. Fill in its mapping in {CONFIG_FILE}.")
            return
        guess = f"the id {' + '.join(map(quoted, proposal.id))} and the status {quoted(proposal.status)}"
        self.advice.append(f"{shown} is the source {yaml_word(name)}. Check that it has {guess}.")
        if undecided:
            words = listed(list(map(quoted, undecided)))
            self.advice.append(f"In {CONFIG_FILE}, put {words} of {shown} under `{key}:`.")
            self.advice.append(
                f"If {shown} has requirements, its status is no result: see `kind: requirements` in the manual."
            )


def yaml_text(text: str) -> str:
    """Write any text as a YAML value, in quotes only where it needs them."""
    if re.fullmatch(r"\w[\w./* -]*\w", text):
        return text
    if not text.isprintable():
        return json.dumps(text)
    doubled = text.replace("'", "''")
    return f"'{doubled}'"


def _files_at(project: Project, path: str) -> list[DataFile]:
    if (project.root / path).is_dir():
        files = _with_data_endings(matching(project.root, f"{glob.escape(path)}/**/*"))
    else:
        files = matching(project.root, path)
    if not files:
        raise refusal(path, "there is no data file here", "correct the path")
    return files


def _with_data_endings(files: list[DataFile]) -> list[DataFile]:
    return [file for file in files if file.ending in SYNTAX_OF_ENDING]


def _sorted_words(proposal: Proposal, known: Mapping[str, Sequence[str]]) -> tuple[dict[str, list[str]], list[str]]:
    """Return the file's words under the meanings that they surely have, and those that the user must decide."""
    # Of a word's spellings, the first is kept.
    spellings = list({folded(word): word for word in reversed(proposal.words)}.values())
    meanings: dict[str, list[str]] = {}
    decided: set[str] = set()
    for meaning, known_words in known.items():
        meanings[meaning] = []
        if meaning != "verified" or not proposal.contested:
            meanings[meaning] = [word for word in spellings if name_key(word) in known_words]
        decided.update(meanings[meaning])
    return meanings, [word for word in spellings if word not in decided]


def _field_lines(proposal: Proposal) -> Iterator[str]:
    if proposal.columns:
        yield f"columns: {yaml_list(proposal.columns)}  # the file has no header"
    if proposal.records:
        yield f"records: {yaml_text(proposal.records)}"
    elif proposal.lacking_id:
        keep = yaml_text(f'.[] | select(({jq_step(proposal.id[0])} // "") != "")')
        yield f"# records: {keep}  # leaves out the {plural(proposal.lacking_id, 'record')} with no id"
    yield f"# Its fields: {_comment(', '.join(proposal.fields), 400)}"
    written_id = yaml_list(proposal.id) if len(proposal.id) > 1 else yaml_word(proposal.id[0])
    yield f"id: {written_id}"
    for key, value in (("group", proposal.group), ("title", proposal.title)):
        yield f"{key}: {yaml_word(value)}" if value else f"# {key}:"
    status = f"status: {yaml_word(proposal.status)}"
    if proposal.rivals:
        status += f"  # or {_comment(listed(proposal.rivals))}"
    yield status


def _word_comments(proposal: Proposal, undecided: list[str]) -> Iterator[str]:
    yield f"# The words in {_comment(proposal.status)}, with their counts:"
    to_decide = set(map(folded, undecided))
    for word, count in proposal.words.most_common(_MOST_WORDS):
        line = f"#   {count:>6}  {_comment(yaml_word(word))}"
        if folded(word) in to_decide:
            line += "  <- decide"
        yield line
    if len(proposal.words) > _MOST_WORDS:
        yield f'#   and {len(proposal.words) - _MOST_WORDS} more words. A pattern such as "error*" takes many.'


def _comment(text: str, most: int = 100) -> str:
    return shortened(visible(text), most)
