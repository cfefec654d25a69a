"""Rules that hold a plan's evidence against the clock and the repository."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache
from pathlib import Path

from proofsite.files.git import Git
from proofsite.model.citations import Citation, citation_in
from proofsite.model.details import Task
from proofsite.model.problems import Place, quoted
from proofsite.model.report import Finding, Item
from proofsite.model.wording import plural
from proofsite.rules.context import Context, Findings, about


def _resting_on_record(context: Context) -> Iterator[tuple[Item, Task]]:
    """Verified tasks that this run did not prove again."""
    return ((item, task) for item, task in context.tasks if item.verdict == "verified" and not task.gates_green)


def stale_proof(context: Context) -> Findings:
    for item, task in _resting_on_record(context):
        own_limit = context.config_of(context.report.by_name[item.source]).max_proof_age
        limit = context.project.config.max_proof_age if own_limit is None else own_limit
        newest = max((proof.date for proof in task.proofs if proof.date), default=None)
        if newest and context.today and (context.today - newest).days > limit:
            age = f"Its newest proof, from {newest}, is more than {plural(limit, 'day')} old"
            yield about(item, f"{age}. Run its gate again, and record the date.")


def changed_since_proof(context: Context) -> Findings:
    cited = [(item, dates) for item, task in _resting_on_record(context) if (dates := _proof_dates(task))]
    git = Git(context.project.root)
    shallow = git.ask("rev-parse", "--is-shallow-repository") if cited else None
    if shallow == "true":
        message = "This is a shallow clone, so git could not tell whether cited files changed. Fetch the whole history."
        yield Finding(source=cited[0][0].source, place=Place(cited[0][0].place.file), message=message)
    elif shallow == "false":
        changes = _last_changes(git, {path for _, dates in cited for path in dates})
        for item, dates in cited:
            for path, proven in dates.items():
                if changes.get(path, proven) > proven:
                    change = f"{quoted(path)} changed on {changes[path]}, after the proof of {proven}"
                    yield about(item, f"{change}. Run its gate again, and record the date.")
                    break


def _proof_dates(task: Task) -> dict[str, date]:
    """When each cited file was last vouched for. A later proof vouches for the files that notes cite."""
    proven = max((proof.date for proof in task.proofs if proof.date), default=None)
    dates: dict[str, date] = {}
    for entry in task.evidence:
        if entry.date and entry.weight in ("proof", "note") and (citation := citation_in(entry.source)):
            day = entry.date if entry.weight == "proof" else max(entry.date, proven or entry.date)
            dates[citation.path] = max(day, dates.get(citation.path, day))
    return dates


def _last_changes(git: Git, paths: set[str]) -> dict[str, date]:
    """The day of the last commit to each path, from one `git log`."""
    # Paths go in on standard input, since a large plan has more than a command line holds.
    arguments = ["--literal-pathspecs", "log", "--stdin", "--format=%x01%cs", "--name-only", "--relative", "-z"]
    done = git.run(*arguments, stdin="\n".join(["HEAD", "--", *sorted(paths), ""]).encode())
    changes: dict[str, date] = {}
    for commit in done.stdout.decode("utf-8", "replace").split("\x01")[1:]:
        day, *files = re.split("[\0\n]+", commit)
        for file in filter(None, files):
            for path in (file, *(folder.as_posix() for folder in Path(file).parents)):
                changes[path] = max(date.fromisoformat(day), changes.get(path, date.min))
    return changes


def evidence_missing(context: Context) -> Findings:
    @cache
    def fault(citation: Citation) -> str:
        return _fault_in(context.project.root / citation.path, citation)

    for item, task in context.tasks:
        for source in dict.fromkeys(entry.source for entry in task.evidence):
            if (citation := citation_in(source)) and (lack := fault(citation)):
                yield about(item, f"Its evidence cites {quoted(source)}, but {lack}. Correct the source.", source)


def _fault_in(path: Path, citation: Citation) -> str:
    try:
        if path.is_dir():
            return ""
        content = path.read_bytes()
    except OSError:
        return "there is no such file"
    if citation.line and citation.line > len(content.splitlines()):
        return "the file has no such line"
    names = re.findall(r"\w+", re.split(r"[\[(]", citation.symbol)[0])
    if not all(re.search(rb"(?<!\w)%s(?!\w)" % re.escape(name.encode()), content) for name in names):
        return "the file has no such symbol"
    return ""
