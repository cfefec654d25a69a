"""Needs that carry the result of a test, as those of sphinx-test-reports do."""

import re

from proofsite.files.tree import Tree, entries, text_of
from proofsite.formats.requirement_tools.sphinx_needs_file import Need
from proofsite.model.wording import joined

_FAILURES = ("fail", "failed", "failure", "error", "errored", "broken", "nok", "not ok")
_PASSES = ("pass", "passed", "ok", "success")
# A suite or a file of tests has counts in place of a result.
_COUNTS_OF_FAILURES = ("failed", "errors")
_NOT_ZERO = re.compile(r"[1-9]")
# The stack and the captured output are added to a case's text under headings such as `**System-out**::`.
_OUTPUT = re.compile(r"^\*\*[\w -]+\*\*::$", re.MULTILINE)
# These have a failure's text, paths on the machine that ran it, or a time that changes with each run.
_OF_THE_RUN = ("result_text", "file", "case_file", "time")


def with_result(need: Need, text_key: str) -> Need:
    """Return a need with its result as evidence and its case under `test_names`, and with none of the run's output."""
    need = dict(need)
    if evidence := _evidence(need):
        need["evidence"] = [*entries(need.get("evidence")), evidence]
    if not _is_from_a_report(need):
        return need
    need[text_key] = _OUTPUT.split(text_of(need.get(text_key)))[0]
    if case := text_of(need.get("case")):
        need["test_names"] = need.get("test_names") or [joined("::", text_of(need.get("classname")), case)]
    return {name: value for name, value in need.items() if name not in _OF_THE_RUN}


def _is_from_a_report(need: Need) -> bool:
    if text_of(need.get("cases")) and text_of(need.get("passed")):
        return True
    return bool(text_of(need.get("result"))) and any(text_of(need.get(name)) for name in ("case", "classname", "suite"))


def _evidence(need: Need) -> Tree:
    """Return a failure as a failure. A pass is only a note, since the file does not show that its run finished."""
    result = text_of(need.get("result")).casefold()
    counts_a_failure = any(_NOT_ZERO.search(text_of(need.get(name))) for name in _COUNTS_OF_FAILURES)
    if result in _FAILURES or (counts_a_failure and _is_from_a_report(need)):
        return {"kind": "recorded-note", "source": "The result in its need", "result": "fail"}
    if result in _PASSES:
        return {"kind": "recorded-note", "source": "The result in its need", "result": "pass"}
    return None
