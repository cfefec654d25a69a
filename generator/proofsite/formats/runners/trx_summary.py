"""The `ResultSummary` of a TRX file. Only it shows a test host that crashed, or a class whose teardown failed."""

import re
from collections.abc import Sequence
from itertools import accumulate

from proofsite.files.xml_elements import Element
from proofsite.formats.cases import Case
from proofsite.formats.runners.xml_runs import XmlRun, counts_any

_WITHOUT_FAILURE = ("completed", "passed", "warning", "inconclusive", "notexecuted")
# Each is an outcome of the run, and the name of a counter.
_CUT_SHORT = ("aborted", "passedbutrunaborted", "disconnected", "inprogress", "pending")
_FAILURES = ("failed", "error", "timeout", "notrunnable")
_SKIPS = ("notexecuted", "inconclusive")

# The errors that only repeat a test's failure: xUnit's, and the testing platform's exit code for that.
# VSTest reports a crash in the machine's language, so any other error counts as one.
_REPEATS_A_FAILURE = re.compile(
    r"\[xUnit\.net [\d:.,]+\](?!\s*(?:Catastrophic|\[FATAL|\[Test [\w ]*Cleanup Failure|.*: Catastrophic))"
    r"|Exit code indicates failure: '2'"
)
# The adapters may report these two as mere warnings, and exit with 0.
_FAILED_FIXTURE = re.compile(
    r"(?:(?P<set_up>Set[Uu]p)|TearDown) failed for test fixture (?P<fixture>.+)"
    r"|Class Cleanup method (?P<owner>\S+)\.\w+ failed|Assembly Cleanup method \S+ failed"
)
_SKIPPED_ASSEMBLY = re.compile(r"Skipping: \S+ \(could not (?:find|load) dependent assembly")


def check_summary(summary: Element, cases: Sequence[Case], run: XmlRun) -> list[Case]:
    """Note the breaks that a summary shows, and return an error for each class whose set-up or teardown failed."""
    errors = _check_messages(summary, cases, run)
    cases = [*cases, *errors]
    counters = summary.first("counters")
    run.check_header(counters, cases, _FAILURES, _SKIPS)
    is_explained = bool(run.breaks) or any(case.has_failed for case in cases)
    if summary.word("outcome") in _CUT_SHORT or counts_any(counters, _CUT_SHORT):
        run.note_break("cut short", summary)
    elif summary.word("outcome") not in _WITHOUT_FAILURE and not is_explained:
        run.note_break("summary", summary)
    return errors


def _check_messages(summary: Element, cases: Sequence[Case], run: XmlRun) -> list[Case]:
    classes = _classes_by_name(cases)
    failed = _scopes_with_failures(cases)
    errors = []
    for info in summary.all("runinfos", "runinfo"):
        text = info.first("text").text.strip()
        if failure := _FAILED_FIXTURE.search(text):
            name = (failure["fixture"] or failure["owner"] or "").strip()
            if failure["set_up"] and name in failed:  # Its tests show it.
                continue
            errors += [_error_of_class(case, info) for case in classes.get(name, ())]
            if name not in classes:
                run.note_break("summary", info)
        elif _SKIPPED_ASSEMBLY.search(text):
            run.note_break("not loaded", info)
        elif info.word("outcome") in ("", "error", *_CUT_SHORT) and not _REPEATS_A_FAILURE.match(text):
            run.note_break("internal error", info)
    return errors


def _scopes_with_failures(cases: Sequence[Case]) -> set[str]:
    """Return each class that has a failed test, and each namespace around one."""
    scopes: set[str] = set()
    for name in {case.suites[-1] for case in cases if case.has_failed}:
        scopes.update(accumulate(name.split("."), "{}.{}".format))
    return scopes


def _classes_by_name(cases: Sequence[Case]) -> dict[str, list[Case]]:
    """Return one case of each class, by the class's name with and without its namespace."""
    classes: dict[str, list[Case]] = {}
    for name, case in {case.suites[-1]: case for case in cases}.items():
        for written in {name, name.rpartition(".")[2]} - {""}:
            classes.setdefault(written, []).append(case)
    return classes


def _error_of_class(member: Case, info: Element) -> Case:
    return Case(
        place=info.place,
        suites=member.suites,
        outcome="error",
        day=member.day,
        message="The set-up or teardown of this class failed.",
        of_suite=True,
        environment=member.environment,
    )
