"""What the page of a test adds: its runs, and the tasks that rest on it."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from proofsite.kinds.tests.cases import doubt_about, own_values
from proofsite.kinds.view import Pairs, Variables, View
from proofsite.model.facts import FLAKY, Fields, Key, Result
from proofsite.model.report import JudgedItem
from proofsite.model.wording import joined


class _Gate(NamedTuple):
    """The tests that one name stands for, and every item that has that name in its gate."""

    tests: tuple[Key, ...]
    claims: list[JudgedItem]


class TestsView(View):
    """A source of test results."""

    noun = "test"
    group_noun = "suite"
    rows_noun = "Cases"
    proof_part = "tests/proof.md"

    def own_details(self, item: JudgedItem) -> Fields:
        """Return a test's suite, class and file."""
        return own_values(item)

    def item_context(self, item: JudgedItem) -> Variables:
        """Add the tasks that name a test in their gates."""
        return {"resting": self._resting_on(item)}

    def outcome_of(self, result: Result) -> str:
        """Return a run's outcome, with whatever takes from it."""
        remarks = []
        if FLAKY in result.flags:
            remarks.append("flaky")
        if doubt := doubt_about(result):
            remarks.append(doubt if result.word == "skipped" else "in doubt")
        if result.run.is_earlier:
            remarks.append("carried")
        if result.run.breaks:
            remarks.append("run broke")
        elif result.run.is_left_over:
            remarks.append("left over")
        if not remarks:
            return result.word
        return f"{result.word} ({', '.join(remarks)})"

    def origin_of(self, result: Result) -> str:
        """Return when and where a test ran, as far as that is known."""
        return joined(", ", str(result.day or ""), result.run.environment)

    def search_text(self, item: JudgedItem) -> Iterator[str]:
        """Yield the message of each run."""
        for result in item.results:
            yield result.shown("message")

    def terminal_rows(self, item: JudgedItem) -> Pairs:
        """Yield the outcome, file and message of each run."""
        for result in item.results:
            origin = joined(", ", result.place.file, self.origin_of(result), result.run.commit[:12])
            yield "Run", joined(": ", f"{self.outcome_of(result)} in {origin}", result.shown("message"))

    def _resting_on(self, test: JudgedItem) -> list[JudgedItem]:
        gates = self._gates_of_tests.get(test.key, [])
        if len(gates) == 1:  # Thousands of tasks may share one gate, and so its list is not copied.
            return gates[0].claims
        claims = {}
        for gate in gates:
            for claim in gate.claims:
                claims[claim.key] = claim
        return list(claims.values())

    @cached_property
    def _gates_of_tests(self) -> dict[Key, list[_Gate]]:
        gates: dict[str, _Gate] = {}
        for item in self.report.items:
            for link in item.links_of("verified-by"):
                gates.setdefault(link.private_name, _Gate(link.targets.items, [])).claims.append(item)
        by_test: dict[Key, list[_Gate]] = {}
        for gate in gates.values():
            for key in gate.tests:
                by_test.setdefault(key, []).append(gate)
        return by_test
