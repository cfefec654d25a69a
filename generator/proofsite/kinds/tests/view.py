"""What the page of a test adds: its runs."""

from proofsite.kinds.tests.cases import doubt_about, own_values
from proofsite.kinds.view import Pairs, View
from proofsite.model.facts import FLAKY, LEFT_OUT, Fields, Result
from proofsite.model.report import Group, JudgedItem
from proofsite.model.wording import joined


class TestsView(View):
    """A source of test results."""

    noun = "test"
    group_noun = "suite"
    rows_noun = "Cases"

    def own_details(self, item: JudgedItem) -> Fields:
        """Return a test's suite, class and file, where they say more than its group and its runner's name do."""
        return {name: value for name, value in own_values(item).items() if value not in (item.group, "pytest")}

    def facets(self, item: JudgedItem, group: Group) -> Pairs:
        """Yield whether no claim rests on a test, in a project that has claims."""
        if self.report.claims and item.key not in self.report.resting_on:
            yield "trace", "no claim rests on it"

    def outcome_of(self, result: Result) -> str:
        """Return a run's outcome, with whatever takes from it."""
        remarks = []
        if FLAKY in result.flags:
            remarks.append("flaky")
        if LEFT_OUT in result.flags:
            remarks.append("left out")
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

    def terminal_rows(self, item: JudgedItem) -> Pairs:
        """Yield the outcome, file and message of each run."""
        for result in item.results:
            origin = joined(
                ", ", result.place.file, str(result.day or ""), result.run.environment, result.run.commit[:12]
            )
            yield "Run", joined(": ", f"{self.outcome_of(result)} in {origin}", result.shown("message"))
