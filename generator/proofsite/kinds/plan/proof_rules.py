"""Rules that hold a plan's evidence against the clock and the repository."""

import re
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from proofsite.files.git import Git
from proofsite.kinds.plan.options import PlanOptions
from proofsite.kinds.plan.tasks import date_of, evidence_of, gate_day
from proofsite.kinds.scope import Scope
from proofsite.model.citations import Citation, citation_in
from proofsite.model.facts import HIDDEN, Result
from proofsite.model.findings import Finding, Findings, Rule, about
from proofsite.model.problems import Place, quoted
from proofsite.model.report import JudgedItem
from proofsite.model.wording import plural

_RUN_AGAIN = "Run its gate again, and record the date."


class _Vouched(NamedTuple):
    """The last day on which evidence vouched for a file, and the entry that cites the file."""

    day: date
    entry: Result


def undated_proof(scope: Scope) -> Findings:
    """Find the tasks that are verified by undated evidence alone."""
    for task in _resting_on_evidence(scope):
        if _newest_proof(task) is None:
            yield about(task, "Its only proof is undated, so nobody can tell how old it is. Add the date of the run.")


def stale_proof(scope: Scope) -> Findings:
    """Find the tasks that are verified by old evidence and old results alone."""
    for task in scope.items():
        if task.verdict != "verified" or not (dated := _day_of_proof(task)):
            continue
        (day, shown_day, remedy), limit = dated, _age_limit(scope, task.source)
        if scope.today and (scope.today - day).days > limit:
            yield about(task, f"Its newest proof, from {shown_day}, is more than {plural(limit, 'day')} old. {remedy}")


def _day_of_proof(task: JudgedItem) -> tuple[date, str, str] | None:
    """Return the day of a task's newest proof, how to show that day, and how to renew the proof."""
    typed, ran = _newest_proof(task), gate_day(task.ruling.links)
    if task.ruling.links and not ran:  # Results with no date are this run's.
        return None
    if ran and (typed is None or ran >= typed.day):
        return ran, str(ran), "Run its gate again: these results are from an old run."
    if typed:
        return typed.day, _shown_day(typed), _RUN_AGAIN
    return None


def changed_since_proof(scope: Scope) -> Findings:
    """Find the verified tasks whose evidence cites a file that was committed later."""
    citing = [(task, files) for task in _resting_on_evidence(scope) if (files := _vouched_files(task))]
    if not citing:
        return
    git = Git(scope.project.root)
    shallow = git.ask("rev-parse", "--is-shallow-repository")
    if shallow == "true":
        first_task, _ = citing[0]
        message = "This is a shallow clone, so git could not tell whether cited files changed. Fetch the whole history."
        yield Finding(source=first_task.source, place=Place(first_task.place.file), message=message)
    if shallow != "false":
        return
    paths: set[str] = set()
    for _, files in citing:
        paths.update(files)
    changes = _last_changes(git, paths)
    for task, files in citing:
        if change := _first_change(files, changes):
            yield about(task, f"{change}. {_RUN_AGAIN}")


def evidence_missing(scope: Scope) -> Findings:
    """Find the evidence that cites a file, line or symbol which the repository lacks."""

    @cache
    def fault(citation: Citation) -> str:
        return _fault_in(scope.project.root / citation.path, citation)

    for task in scope.items():
        by_source = {entry.private("source"): entry for entry in evidence_of(task)}
        for source, entry in by_source.items():
            citation = citation_in(source)
            if citation and fault(citation):
                message = f"Its evidence cites {entry.quote('source')}, but {fault(citation)}. Correct the source."
                yield about(task, message, entry.fingerprint("source"))


def _resting_on_evidence(scope: Scope) -> list[JudgedItem]:
    """Return the verified tasks whose verdict rests on no result of a gate."""
    return [task for task in scope.items() if task.verdict == "verified" and not task.ruling.links]


def _newest_proof(task: JudgedItem) -> _Vouched | None:
    dated = [_Vouched(day, proof) for proof in task.ruling.results if (day := date_of(proof))]
    return max(dated, key=lambda vouched: vouched.day, default=None)


def _shown_day(vouched: _Vouched) -> str:
    if vouched.entry.is_hidden("date"):
        return HIDDEN
    return str(vouched.day)


def _age_limit(scope: Scope, source: str) -> int:
    config = scope.project.config
    own_limit = config.sources[source].of_kind(PlanOptions).max_proof_age if config.sources else None
    if own_limit is None:
        return config.max_proof_age
    return own_limit


def _vouched_files(task: JudgedItem) -> dict[str, _Vouched]:
    """Return when each cited file was last vouched for. A later proof vouches for the files that notes cite."""
    newest = _newest_proof(task)
    files: dict[str, _Vouched] = {}
    for entry in evidence_of(task):
        day, citation = date_of(entry), citation_in(entry.private("source"))
        if not day or not citation or entry.outcome not in ("verified", "partial"):
            continue
        if entry.outcome == "partial" and newest:
            day = max(day, newest.day)
        if citation.path not in files or day > files[citation.path].day:
            files[citation.path] = _Vouched(day, entry)
    return files


def _first_change(files: dict[str, _Vouched], changes: dict[str, date]) -> str:
    for path, vouched in files.items():
        if path in changes and changes[path] > vouched.day:
            shown_path = HIDDEN if vouched.entry.is_hidden("source") else quoted(path)
            return f"{shown_path} changed on {changes[path]}, after the proof of {_shown_day(vouched)}"
    return ""


def _last_changes(git: Git, paths: set[str]) -> dict[str, date]:
    """Return the day of the last commit to each path and each folder above it, from one `git log`."""
    # Paths go in on standard input, since a large plan has more than a command line holds.
    arguments = ["--literal-pathspecs", "log", "--stdin", "--format=%x01%cs", "--name-only", "--relative", "-z"]
    done = git.run(*arguments, stdin="\n".join(["HEAD", "--", *sorted(paths), ""]).encode())
    changes: dict[str, date] = {}
    for commit in done.stdout.decode("utf-8", "replace").split("\x01")[1:]:
        day, *files = re.split("[\0\n]+", commit)
        for file in filter(None, files):
            folders = [folder.as_posix() for folder in Path(file).parents]
            for path in (file, *folders):
                changes[path] = max(date.fromisoformat(day), changes.get(path, date.min))
    return changes


def _fault_in(path: Path, citation: Citation) -> str:
    try:
        if path.is_dir():
            return ""
        content = path.read_bytes()
    except OSError:
        return "there is no such file"
    if citation.line and citation.line > len(content.splitlines()):
        return "the file has no such line"
    without_parameters = re.split(r"[\[(]", citation.symbol)[0]
    for name in re.findall(r"\w+", without_parameters):
        if not re.search(rb"(?<!\w)%s(?!\w)" % re.escape(name.encode()), content):
            return "the file has no such symbol"
    return ""


# fmt: off
RULES = (
    Rule("undated-proof", "warning", 510, undated_proof,
         "A task is verified by undated evidence alone."),
    Rule("stale-proof", "warning", 800, stale_proof,
         "The newest proof of a verified task is older than max_proof_age.", "clock"),
    Rule("changed-since-proof", "warning", 810, changed_since_proof,
         "A file that a verified task cites was committed after the date of its evidence.", "git"),
    Rule("evidence-missing", "off", 910, evidence_missing,
         "Evidence cites a file, line or symbol that is not in the repository.", "files"),
)
# fmt: on
