"""A project's sources to one judged Report."""

from proofsite.config.project import Project
from proofsite.config.schema import SourceConfig
from proofsite.files.data_file import DataFile, distinct, matching
from proofsite.kinds.assembly import assemble
from proofsite.kinds.discovery import discover
from proofsite.kinds.gates import Gates
from proofsite.kinds.ledger import judge_ledger
from proofsite.kinds.mapped_ledger import judge_mapped_ledger
from proofsite.kinds.plan import judge_mapped_plan, judge_plan
from proofsite.kinds.reading import Judged, Reading
from proofsite.kinds.tests import judge_tests
from proofsite.kinds.validation import judge_mapped_validation, judge_validation
from proofsite.model.addresses import source_page
from proofsite.model.problems import Problems, quoted
from proofsite.model.report import Presence, Report, Source


def read_report(project: Project, with_run: bool = True) -> Report:
    """Without `with_run`, per-run sources stay unread, as generated pages need."""
    problems = Problems()
    found = {} if project.config.sources else discover(project, problems)
    configs = dict(project.config.sources) or {kind: SourceConfig(kind=kind, path=()) for kind in found}
    lacks_run = not with_run and any(config.is_per_run for config in configs.values())
    if found and lacks_run:
        # Whether results happen to lie in the folder must not change what `generate` writes.
        del configs["tests"]
    may_have_results = not project.config.sources or any(
        config.kind == "tests" and config.is_per_run for config in configs.values()
    )
    sources: dict[str, Source] = {}
    # Tests come first, since a plan's gates are held against them.
    for name, config in sorted(configs.items(), key=lambda pair: pair[1].kind != "tests"):
        if config.is_per_run and not with_run:
            sources[name] = _without_items(name, config, "unread")
        elif files := found.get(config.kind) or _files(project, name, config, problems):
            reading = Reading(project, name, config, files, problems)
            with problems.gathered():
                sources[name] = assemble(reading, _judge(reading, sources), may_have_results and not with_run)
        else:
            sources[name] = _without_items(name, config, "absent")
    problems.raise_any()
    return Report(project.title, tuple(sources[name] for name in configs), lacks_run=lacks_run)


def _judge(reading: Reading, earlier: dict[str, Source]) -> Judged:
    mapped = reading.config.mapped
    match reading.config.kind:
        case "ledger":
            return judge_mapped_ledger(reading) if mapped else judge_ledger(reading)
        case "validation":
            return judge_mapped_validation(reading) if mapped else judge_validation(reading)
        case "plan":
            gates = Gates(item for source in earlier.values() if source.kind == "tests" for item in source.items)
            return judge_mapped_plan(reading, gates) if mapped else judge_plan(reading, gates)
        case "tests":
            return judge_tests(reading)


def _files(project: Project, name: str, config: SourceConfig, problems: Problems) -> list[DataFile]:
    matches = {pattern: matching(project, pattern) for pattern in config.path}
    some = any(matches.values())
    for pattern, files in matches.items():
        # An optional source is absent as a whole. With only some of its files, failures could go missing unseen.
        if not files and (some or not config.optional):
            remedy = "correct the path, or produce the file first"
            if not some:
                remedy += "; if this source may be absent, set `optional: true`"
            problems.add(project.place("sources", name, "path"), f"no file matches {quoted(pattern)}", remedy)
    return distinct(file for files in matches.values() for file in files)


def _without_items(name: str, config: SourceConfig, presence: Presence) -> Source:
    return Source(name=name, kind=config.kind, page=source_page(name), presence=presence, native=not config.mapped)
