"""The four outcomes of a test, and the reasons to doubt one."""

from typing import Literal

from proofsite.model.verdicts import Word

Outcome = Literal["passed", "failed", "error", "skipped"]

LEGEND = (
    Word("passed", "verified", "It ran and passed."),
    Word("skipped", "unverified", "It was skipped, which proves nothing."),
    Word("failed", "failed", "It ran and failed."),
    Word("error", "failed", "It broke with an error before it could pass."),
)
WORDS = {word.word: word for word in LEGEND}
WORST_FIRST: tuple[str, ...] = ("error", "failed", "skipped", "passed")

# Each is also a flag of the result.
Doubt = Literal[
    "expected failure",
    "unknown child",
    "failure attribute",
    "skip in header",
    "not counted",
    "dry run",
    "warning",
    "no verdict",
    "unwritten step",
    "no result",
    "nothing checked",
    "failed teardown",
]

DOUBTS: dict[Doubt, str] = {
    "expected failure": "It is an expected failure: the runner lets it through, but it does not work.",
    "unknown child": "It shows no failure, but has an element of unknown meaning, such as a warning.",
    "failure attribute": "It has no failure inside it, but an attribute that speaks of a failure, an error or a skip.",
    "skip in header": "Its suite counts a skip that no case shows, so this may be the test that was skipped.",
    "not counted": "Its suite does not count it among the tests that ran, as with Jest's test.todo.",
    "dry run": "It passed in a dry run, which checks the test's syntax and does not run it.",
    "warning": "It did not fail, but ended with a warning in place of a pass.",
    "no verdict": "It ran to its end, and the runner does not say whether it passed.",
    "unwritten step": "One of its steps is undefined or pending, so it was never carried out.",
    "no result": "The runner gave no result for it, or for one of its steps.",
    "nothing checked": "It ran to its end and checked nothing: it has no steps or no subtests.",
    "failed teardown": "It passed, but a fixture that it shares with other tests then failed in its teardown.",
}

# The flag of an error that belongs to a suite itself, and not to a case in it.
OF_SUITE = "of suite"
