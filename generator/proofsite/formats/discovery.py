"""Telling a file's format by its shape. With no `sources:` in the config, that finds the sources too."""

import re
from collections.abc import Sequence
from contextlib import suppress

from proofsite.config.project import DATA_FOLDER, Project
from proofsite.config.sources import RecordOptions, SourceOptions
from proofsite.files.data_file import DataFile, matching
from proofsite.files.layout import Layout
from proofsite.files.markdown.parser import is_generated_file
from proofsite.files.text import is_dangling
from proofsite.formats.catalog import FORMATS, format_named, formats_of
from proofsite.formats.format import Format, Sample
from proofsite.kinds.catalog import KINDS, kind_named
from proofsite.model.problems import InputError, Place, Problem, Problems, refusal

_NOT_DATA = re.compile(r"\.(md|rst|html|pdf|png|jpe?g|gif|svg|webp|log|py|sh|js|css|bak|license)")


def recognise(file: DataFile, formats: Sequence[Format] = FORMATS) -> Format | None:
    """Return the first of some formats that recognises a file."""
    sample = Sample(file, Layout.any_of([format.layout for format in formats if format.layout]))
    for format in formats:
        if format.endings and file.ending not in format.endings:
            continue
        if format.recognises(sample):
            return format
    return None


def as_configured(file: DataFile, options: SourceOptions) -> DataFile:
    """Return a file that is read as its source's `format` and `encoding` say."""
    if not options.format and not options.encoding:
        return file
    if format := format_named(options.format, options.kind):
        return file.read_as(options.encoding, format.written_as)
    return file.read_as(options.encoding, f".{options.format.lower()}" if options.format else "")


def format_for(file: DataFile, options: SourceOptions) -> Format:
    """Return the format to read a file in, where the config says which kind of source it is for."""
    formats = formats_of(options.kind)
    if chosen := _chosen(file, options, formats):
        return chosen
    problem = f"this is in no format that a {options.kind} source reads"
    names = ", ".join(format.name for format in formats)
    raise refusal(file.name, problem, f"set `format` to one of {names}, or map it; `proofsite init` drafts that")


def format_of_records(file: DataFile, options: RecordOptions) -> Format | None:
    """Return the format that gives a mapped source the records of a file. With a filter, the team selects them."""
    if options.records:
        return None
    return _chosen(file, options, [format for format in formats_of(options.kind) if format.gives_records])


def _chosen(file: DataFile, options: SourceOptions, formats: Sequence[Format]) -> Format | None:
    """Return the format that the config names, or else one that recognises a file, or else a default."""
    defaults = [format for format in formats if format.default_for == file.syntax]
    defaults += [format for format in formats if format.is_default]
    others = [format for format in formats if not format.is_default and not format.default_for]
    return format_named(options.format, options.kind) or recognise(file, others) or next(iter(defaults), None)


def without_own_pages(files: Sequence[DataFile]) -> list[DataFile]:
    """Leave out the pages that `generate` wrote. A glob over the docs matches them, and they are no data."""
    return [file for file in files if file.ending != ".md" or not is_generated_file(str(file.path))]


def data_files(project: Project) -> list[DataFile]:
    """Return the files in the data folder that may hold data."""
    return list(filter(holds_data, _in_data_folder(project)))


def discovered_results(project: Project) -> list[DataFile]:
    """Return the files in the data folder that are of a kind which runs write."""
    return list(filter(_is_of_a_run, data_files(project)))


def _is_of_a_run(file: DataFile) -> bool:
    try:
        format = recognise(file)
    except InputError:  # Most likely, its runner was cut short.
        return True
    return format is not None and kind_named(format.kind).options.per_run_by_default


def files_of(project: Project, options: SourceOptions) -> list[DataFile]:
    """Return the files that a source's keys name."""
    files = []
    for pattern in options.all_paths:
        files += without_own_pages(matching(project.root, pattern))
    return files


def unread_files(project: Project) -> list[DataFile]:
    """Return the files in the data folder that may hold data, and that no source of the config names."""
    if not project.config.sources:
        return []
    files = _in_data_folder(project)
    if not files:  # The sources' files need not be looked up again.
        return []
    return list(filter(holds_data, _named_by_no_source(project, files)))


def logs_with_results(project: Project) -> list[Problem]:
    """Return a warning for each log in the data folder that has test results, and that no source names."""
    logs = [file for file in _in_data_folder(project, "*.[lL][oO][gG]") if file.ending == ".log"]
    warnings = []
    for file in _named_by_no_source(project, logs) if logs else ():
        with suppress(InputError):
            if not holds_data(file) and recognise(file, formats_of("tests")):
                remedy = "name it in a tests source, or move it if another file has the same results"
                warnings.append(Problem(Place(file.name), "it has test results, and is passed over as a log", remedy))
    return warnings


def _named_by_no_source(project: Project, files: list[DataFile]) -> list[DataFile]:
    named = {(project.root / project.config_file).resolve()}
    for options in project.config.sources.values():
        named.update(file.path.resolve() for file in files_of(project, options))
    return [file for file in files if file.path.resolve() not in named]


def _in_data_folder(project: Project, names: str = "*") -> list[DataFile]:
    return matching(project.root, f"{DATA_FOLDER}/**/{names}", include_hidden=True)


def discover(project: Project, problems: Problems) -> dict[str, list[DataFile]]:
    """Return the files of each kind in the data folder. One that no format recognises is a problem."""
    files = data_files(project)
    if not files:
        remedy = f"put your data files there, or list them under `sources:` in {project.config_file}"
        problems.add(Place(f"{DATA_FOLDER}/"), "there is no data to report on", remedy)
    found: dict[str, list[DataFile]] = {}
    for file in files:
        with problems.gathered():
            found.setdefault(_kind_of(file, project), []).append(file)
    return {kind.name: found[kind.name] for kind in KINDS if kind.name in found}


def _kind_of(file: DataFile, project: Project) -> str:
    if format := recognise(file):
        return format.kind
    remedy = f"map its id and status under `sources:` in {project.config_file}; `proofsite init` drafts that"
    raise refusal(file.name, "this is not a native ledger, plan, validation or test result", remedy)


def holds_data(file: DataFile) -> bool:
    """Tell data from the notes and pictures beside it. Anything in doubt might hold a failure, and so is data."""
    if file.path.name.startswith(".") or "/.git/" in file.name:
        return False
    is_note = _NOT_DATA.fullmatch(file.ending)
    if not is_note and file.ending not in (".txt", ""):
        return True
    try:
        if is_note:
            return recognise(file, [format for format in FORMATS if format.endings]) is not None
        return recognise(file) is not None or "\t" in file.text
    except InputError:
        if is_dangling(file.path):  # With no ending, it may have led to a whole folder of results.
            return not is_note
        return file.path.is_file() and file.path.stat().st_size > 0
