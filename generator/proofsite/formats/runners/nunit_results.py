"""What NUnit's XML says about how one test or suite went, in the words of any version."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from proofsite.files.xml_elements import Element
from proofsite.formats.cases import Case
from proofsite.formats.runners.dotnet import without_stack
from proofsite.kinds.tests.words import Doubt, Outcome

OUTCOMES: dict[str, Outcome] = {
    **dict.fromkeys(("passed", "success", "warning"), "passed"),
    **dict.fromkeys(("failed", "failure"), "failed"),
    **dict.fromkeys(("error", "notrunnable", "invalid", "cancelled"), "error"),
    **dict.fromkeys(("skipped", "ignored", "explicit", "inconclusive"), "skipped"),
}
# Unity puts the label and the site into the result, as in `Failed:Error(SetUp)`.
_RESULT = re.compile(r"([^:(]*)(?::([^(]*))?(?:\((\w*)\))?")
_TEARDOWN = re.compile(r"^(?:OneTime)?TearDown ?:", re.MULTILINE)


class NunitResult(NamedTuple):
    """The result of a test, a suite or the run. Its words are in lower case."""

    element: Element
    word: str
    label: str
    # Where a failure came from: setup, teardown, parent or child.
    site: str

    @classmethod
    def of(cls, element: Element) -> "NunitResult":
        """Return an element's result."""
        word, label, site = element.word("result"), "", ""
        if parts := _RESULT.fullmatch(word):
            word, label, site = parts.groups("")
        return cls(element, word or _older_word(element), element.word("label") or label, element.word("site") or site)

    @property
    def outcome(self) -> Outcome | None:
        """What it comes to, or None if its word is unknown."""
        outcome = OUTCOMES.get(self.word)
        if outcome and OUTCOMES.get(self.label) == "error":
            return "error"
        if outcome == "passed" and (self.element.word("executed") == "false" or OUTCOMES.get(self.label) == "skipped"):
            return "skipped"
        return outcome

    @property
    def doubt(self) -> Doubt | None:
        """Why a pass has no weight, if it has none."""
        if self.outcome != "passed":
            return None
        if self.word == "warning":
            return "warning"
        if self.element.word("success") == "false":
            return "failure attribute"
        if self.element.first("failure", "message").text.strip():
            return "unknown child"
        return None

    @property
    def has_failed(self) -> bool:
        """Whether it is a failure or an error."""
        return self.outcome in ("failed", "error")

    @property
    def is_cancelled(self) -> bool:
        """Whether someone stopped the run here."""
        return "cancelled" in (self.word, self.label)

    @property
    def message(self) -> str:
        """Why it failed or did not run. For a timeout, only the label may say so."""
        return without_stack(self._text or self.element.get("label"))

    def is_own_failure(self, cases: Sequence[Case]) -> bool:
        """Tell whether a suite failed in a way that its cases do not show. NUnit 2 does not say where one failed."""
        if not self.has_failed:
            return False
        if self.site == "teardown" or _TEARDOWN.search(self._text):
            return not cases or not all(case.has_failed for case in cases)
        return self.site != "child" and not any(case.has_failed for case in cases)

    @property
    def _text(self) -> str:
        return self.element.first("failure", "message").text or self.element.first("reason", "message").text


def _older_word(element: Element) -> str:
    """Return the result of an element that has none, as before NUnit 2.5, or in the list that `--explore` writes."""
    if element.word("executed") == "false" or element.get("runstate"):
        return "skipped"
    return {"true": "success", "false": "failure"}.get(element.word("success"), "")
