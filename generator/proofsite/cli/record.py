"""`record`: which claims it is for, and what it says."""

from collections import Counter
from collections.abc import Sequence

from proofsite.cli.console import say
from proofsite.config.project import Project
from proofsite.files import record_files
from proofsite.files.safe_writes import exclusively
from proofsite.history.recording import this_run
from proofsite.model.facts import Key
from proofsite.model.problems import Place, Problems, choose_from, quoted, refusal
from proofsite.model.report import JudgedItem, Report
from proofsite.model.wording import plural
from proofsite.pipeline import read_inputs
from proofsite.proof.recording import Action, Recorder, SignOff


def run_record(project: Project, names: Sequence[str], source: str, group: str, sign_off: SignOff | None) -> bool:
    """Record some claims, or all that this run has results for. Tell whether nothing had to be refused."""
    with exclusively(project.root / record_files.FOLDER):
        # A sign-off needs no results, and is given where there are none.
        inputs = read_inputs(project, with_run=sign_off is None)
        report = inputs.judged
        recorder = Recorder(inputs.facts, report, inputs.records, inputs.prints, this_run(project.root))
        claims = Report(report.title, tuple(each for each in report.sources if recorder.index.has_claims(each.name)))
        actions: list[Action] = []
        started = [item for item in claims.items if recorder.index.claim_of(item).is_started or _has_failed(item)]
        chosen = _named(claims, names, source, group) or _within(started, source, group)
        if sign_off is None:
            chosen = _with_shared_failures(chosen, started, report)
        for item in chosen:
            own = [recorder.sign_off(item, sign_off)] if sign_off else list(recorder.record_run(item))
            if names and not own:
                own = [Action("refused", f"{item.id} is not recorded: {_why_nothing(item)}")]
            _tell(own)
            actions += own
    return _conclude(actions, project)


def _has_failed(claim: JudgedItem) -> bool:
    """Tell whether a claim's record has a failure. That counts for other claims too, even once it is reopened."""
    return any(record.failed or record.failed_to_run or record.mended or record.doubtful for record in claim.records)


def _named(claims: Report, names: Sequence[str], source: str, group: str) -> list[JudgedItem]:
    if not claims.sources:
        raise refusal("record", "this project has no tasks or requirements, and only those take records", "add some")
    problems = Problems()
    items = {}
    for name in names:
        with problems.gathered():
            item = claims.find(Place("record"), name, source, group)
            if item is None:
                raise refusal(
                    "record", f"there is no task or requirement {quoted(name)}", choose_from(name, claims.by_id)
                )
            items[item.key] = item
    problems.raise_any()
    return list(items.values())


def _within(claims: list[JudgedItem], source: str, group: str) -> list[JudgedItem]:
    in_source = [item for item in claims if source in ("", item.source)]
    return [item for item in in_source if group.casefold() in ("", item.group.casefold())]


def _with_shared_failures(chosen: list[JudgedItem], others: list[JudgedItem], report: Report) -> list[JudgedItem]:
    """Add the claims that share a failure, even an expected one. Their earlier passes must not outlast it."""
    failed = {key for item in chosen for key in _failed_tests(item, report)}
    sharing = [item for item in others if failed and not failed.isdisjoint(_failed_tests(item, report))]
    return list({item.key: item for item in (*chosen, *sharing)}.values())


def _failed_tests(claim: JudgedItem, report: Report) -> list[Key]:
    red = [link for link in claim.links_of("verified-by") if link.targets.failed or link.targets.doubtful]
    return [key for link in red for key in link.targets.items if report.by_key[key].is_bad_news]


def _why_nothing(item: JudgedItem) -> str:
    if item.links_of("verified-by"):
        return "none of its tests passed or failed in this run. Run them first."
    return "no test is linked to it. Name or tag its tests, or sign it off with --by and --note."


def _tell(actions: Sequence[Action]) -> None:
    for action in actions:
        if action.done != "unchanged":
            say(action.message)
            for remark in action.remarks:
                say(f"  {remark}")


def _conclude(actions: Sequence[Action], project: Project) -> bool:
    if not actions:
        say("Nothing is recorded: no test of a requirement or a started task passed or failed in this run.")
        return False
    counts = Counter(action.done for action in actions)
    summary = f"Wrote {plural(counts['written'], 'record')}, left {counts['unchanged']:,} unchanged"
    summary += f", and refused {counts['refused']:,}." if counts["refused"] else "."
    if counts["written"]:
        then = "Run `proofsite generate`, and commit" if project.config.commit_pages else "Commit"
        summary += f" {then} {record_files.FOLDER}/."
    say(summary)
    return not counts["refused"]
