"""Reading a config's sources as a build would, so that `init` says no more than it has seen."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace as with_changes

from proofsite.config.consistency import check_config
from proofsite.config.conversion import convert
from proofsite.config.project import Project
from proofsite.files.yaml_text import parse_yaml
from proofsite.formats.catalog import source_types
from proofsite.formats.loader import Loader
from proofsite.kinds.catalog import kind_named
from proofsite.model.problems import InputError, Place, Problem
from proofsite.model.report import Report
from proofsite.model.wording import listed, plural
from proofsite.pipeline import current_report, read_inputs

_MOST_PROBLEMS = 5
# The warnings of data that a headline does not count, and so of a draft that may be wrong.
_UNCOUNTED = ("passed-over", "unknown-tag")


class Reading(NamedTuple):
    """What came of reading some sources."""

    lines: list[str]
    has_loaded: bool


def read_back(project: Project, today: date, unread: Collection[str] = ()) -> Reading:
    """Return the headline of each source that loads, and what keeps the others from it."""
    problems: Sequence[Problem] = ()
    try:
        report = _report(project, today, unread)
    except InputError as error:
        problems = error.problems
        unread = [name for name in project.config.sources if name in unread or not _loads(project, name)]
        try:
            report = _report(project, today, unread)
        except InputError:
            report = Report(project.title, ())
    lines = [
        f"{source.name}: {kind_named(source.kind).view(report, source).summary_line()}"
        for source in report.sources
        if source.name not in unread
    ]
    if not unread:
        lines += [*_uncounted(report), *_errors(report)]
    lines += map(str, problems[:_MOST_PROBLEMS])
    if len(problems) > _MOST_PROBLEMS:
        lines.append(f"… and {plural(len(problems) - _MOST_PROBLEMS, 'more problem')}.")
    return Reading(lines, has_loaded=not problems)


def with_sources(project: Project, lines: Sequence[str]) -> Project:
    """Return a project with some drafted sources, which are in no file yet, beside its own."""
    place = Place("the draft")
    (tree,) = parse_yaml("\n".join(["sources:", *lines, ""]), place.file)
    config = convert(tree, source_types(), lambda path: place)
    check_config(config, source_types(), lambda path: place)
    return replace(project, config=with_changes(project.config, sources=project.config.sources | config.sources))


def ids_in(project: Project, lines: Sequence[str], name: str) -> set[str]:
    """Return the ids of one drafted source, or none if it does not load."""
    try:
        trial = with_sources(project, lines)
        facts = Loader(trial, trial.config.sources.keys() - {name}).load(with_run=False)
    except InputError:
        return set()
    return {item.id for source in facts.sources for item in source.items}


def _report(project: Project, today: date, unread: Collection[str]) -> Report:
    return current_report(read_inputs(project, unread=unread), today)


def _loads(project: Project, name: str) -> bool:
    sources = project.config.sources
    try:
        # With this run, the files of all other sources are looked up too.
        Loader(project, sources.keys() - {name}).load(with_run=sources[name].is_per_run)
    except InputError:
        return False
    return True


def _uncounted(report: Report) -> list[str]:
    """Return the first warning of each rule that tells of rows or links which are left out."""
    lines = []
    for rule in _UNCOUNTED:
        findings = [finding for finding in report.findings if finding.rule == rule and not finding.waived]
        if findings:
            first = findings[0]
            lines.append(f"{plural(len(findings), f'{rule} finding')}, such as at {first.place}: {first.message}")
    return lines


def _errors(report: Report) -> list[str]:
    counts = Counter(finding.rule for finding in report.findings if finding.severity == "error" and not finding.waived)
    if not counts:
        return []
    by_rule = listed([f"{count:,} {rule}" for rule, count in counts.items()])
    return [f"`proofsite check` will list {plural(counts.total(), 'error')}: {by_rule}."]
