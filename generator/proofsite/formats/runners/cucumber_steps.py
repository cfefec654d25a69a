"""What the steps and hooks of one scenario in Cucumber JSON come to."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from proofsite.files.layout import Record
from proofsite.files.tree import entries, text_of
from proofsite.formats.cases import Case
from proofsite.formats.runner_text import LONGEST_TEXT, duration, short_message, uncoloured
from proofsite.formats.runners.nested_records import record_under, records_under
from proofsite.kinds.tests.words import Doubt, Outcome
from proofsite.model.problems import choose_from, quoted, refusal

Role = Literal["step", "untimed step", "hook", "scenario"]

NO_RESULT = ""
# The words of all runners, from the worst to the best.
_MEANINGS: dict[str, tuple[Outcome, Doubt | None]] = {
    "failed": ("failed", None),
    "ambiguous": ("error", None),
    "hook_error": ("error", None),
    "cleanup_error": ("error", None),
    "error": ("error", None),
    "xfailed": ("skipped", "expected failure"),
    "xpassed": ("skipped", "expected failure"),
    "undefined": ("skipped", "unwritten step"),
    "untested_undefined": ("skipped", "unwritten step"),
    "pending": ("skipped", "unwritten step"),
    "pending_warn": ("skipped", "unwritten step"),
    "untested_pending": ("skipped", "unwritten step"),
    "skipped": ("skipped", None),
    "untested": ("skipped", None),
    "unused": ("skipped", None),
    "unknown": ("skipped", "no result"),
    "missing": ("skipped", "no result"),
    "executing": ("skipped", "no result"),
    NO_RESULT: ("skipped", "no result"),
    "passed": ("passed", None),
}
_RANKS = {word: rank for rank, word in enumerate(_MEANINGS)}
_NANOSECOND = 1e-9

# The first frame of a stack in JavaScript, Java or Ruby, and the output that behave appends.
_END_OF_MESSAGE = re.compile(r"^(?:[ \t]+at |\S+:\d+:in |Captured (?:stdout|stderr|logging))", re.M | re.I)
_PYTHON_FRAMES = re.compile(r"^Traceback \(most recent call last\):\n(?:[ \t].*\n?)*", re.M)
# pytest-bdd writes source code and the values of arguments around these lines.
_PYTEST_LINE = re.compile(r"^E {3,}(.*)", re.M)


class Step(NamedTuple):
    """A step or a hook, or the status that behave gives a whole scenario."""

    status: str
    role: Role
    # How a message names it.
    label: str
    result: Record
    seconds: float | None = None


def status_of(record: Record) -> str:
    """Return a record's status, and refuse a word that no runner is known to write."""
    word = record.text("status")
    if word.lower() not in _MEANINGS:
        raise refusal(record.place, f"unknown status {quoted(word)}", choose_from(word, filter(None, _MEANINGS)))
    return word.lower()


def is_failure(status: str) -> bool:
    """Tell whether a status is that of a failure or an error."""
    return _MEANINGS[status][0] in ("failed", "error")


def is_of_behave(record: Record) -> bool:
    """Tell whether behave wrote a feature, an element or a step. The others have a `line` in place of this."""
    return "location" in record.values and "line" not in record.values


def is_of_pytest(step: Record) -> bool:
    """Tell whether pytest-bdd wrote a step. It alone leaves the place of every definition empty."""
    return step.values.get("match") == {"location": ""}


def is_hook(step: Record) -> bool:
    """Tell whether a step is a hook, which cucumber-js puts among the others."""
    return step.text("hidden").lower() == "true"


def steps_in(element: Record) -> Iterator[Step]:
    """Yield the steps and hooks of a scenario or a background, in the order in which they ran."""
    yield from _hooks(element, "before")
    for step in records_under(element, "steps"):
        yield from _hooks(step, "before")
        yield _step(step)
        yield from _hooks(step, "after")
    yield from _hooks(element, "after")
    yield from _hooks(element, "around")


def _hooks(owner: Record, key: str) -> Iterator[Step]:
    for hook in records_under(owner, key):
        yield _with_result(hook, "hook", f"{key.capitalize()} hook")


def _step(record: Record) -> Step:
    if is_hook(record):
        return _with_result(record, "hook", f"{record.text('keyword')} hook")
    step = _with_result(record, "step", f"{record.text('keyword')} {record.text('name')}".strip())
    # pytest-bdd writes "passed" for a step that called `pytest.skip`. Only its time shows that it did not end.
    if step.seconds == 0 and is_of_pytest(record):
        return step._replace(role="untimed step")
    return step


def _with_result(record: Record, role: Role, label: str) -> Step:
    result = record_under(record, "result")
    seconds = duration(result.text("duration"), unit=1 if is_of_behave(record) else _NANOSECOND)
    return Step(status_of(result), role, label, result, seconds)


def take_outcome(case: Case, steps: Sequence[Step]) -> None:
    """Give a case the outcome and message of its worst step, and the time of them all."""
    times = [step.seconds for step in steps if step.seconds is not None]
    case.seconds = sum(times) if times else None
    if not steps:
        return
    worst = min(steps, key=lambda step: _RANKS[step.status])
    case.outcome, case.doubt = _MEANINGS[worst.status]
    if worst.status == "failed" and worst.role == "hook":
        case.outcome = "error"
    if case.has_failed or case.doubt:
        case.message = _error_of(worst) or short_message(f"{worst.label}: {worst.status or 'no result'}")
    elif steps[-1].role == "untimed step":
        case.outcome = "skipped"


def _error_of(step: Step) -> str:
    """Return the message of a step's error without its stack. behave gives a list of lines."""
    lines = entries(step.result.values.get("errormessage"))
    text = uncoloured("\n".join(line if isinstance(line, str) else text_of(line) for line in lines))
    if pytest_lines := _PYTEST_LINE.findall(text):
        return short_message("\n".join(pytest_lines))
    text = _PYTHON_FRAMES.sub("", text[:LONGEST_TEXT])
    return short_message(_END_OF_MESSAGE.split(text, maxsplit=1)[0])
