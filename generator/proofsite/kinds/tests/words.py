"""The four outcomes of a test."""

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

# The flag of an error that belongs to a suite itself, and not to a case in it.
OF_SUITE = "of suite"
