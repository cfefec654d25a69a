"""Where results came from. Each origin is told once, and outcomes cite it by its number."""

from collections.abc import Hashable, Iterable
from datetime import date
from typing import NamedTuple

from markupsafe import Markup

from proofsite.model.facts import Result
from proofsite.model.grouping import grouped
from proofsite.model.report import Report
from proofsite.model.runs import Run
from proofsite.model.verdicts import Verdict
from proofsite.model.wording import joined
from proofsite.pages import escaping
from proofsite.pages.check_outcomes import Outcome
from proofsite.pages.one_file.links import PageLinks

# An outcome's verdict and word, with its environment and the number of its origin.
_Cited = tuple[Verdict, str, str, int]


class Origin(NamedTuple):
    """One file of one run."""

    number: int
    run: Run
    file: str
    day: date | None

    @property
    def had_local_changes(self) -> bool:
        """Whether its command ran on files that differed from its commit."""
        return bool(self.run.view and self.run.view.at_start)


class Origins:
    """Numbers the origins of a report's results."""

    def __init__(self, report: Report, pen: PageLinks) -> None:
        self._pen = pen
        self._origins: dict[Hashable, Origin] = {}
        # Most tests went just as many others did.
        self._cells: dict[tuple[_Cited, ...], Markup] = {}
        # These come first so that the numbers follow the sources, and not the order in which claims cite them.
        for source in report.sources:
            for item in () if source.has_claims else source.items:
                for result in item.results:
                    self.number_of(result)

    @property
    def all(self) -> list[Origin]:
        """Every origin that has a number so far."""
        return list(self._origins.values())

    def number_of(self, result: Result) -> int:
        """Return the number of a result's origin."""
        run, file, day = result.run, result.place.file, result.day
        key = run.occasion, run.ci_url, bool(run.breaks), run.is_left_over, file, day
        if key not in self._origins:
            self._origins[key] = Origin(len(self._origins) + 1, run, file, day)
        return self._origins[key].number

    def cell(self, outcomes: Iterable[Outcome]) -> Markup:
        """Return some outcomes, each with its environments and the origins of those."""
        cited = tuple((verdict, word, each.run.environment, self.number_of(each)) for verdict, word, each in outcomes)
        if cited not in self._cells:
            self._cells[cited] = self._written(cited)
        return self._cells[cited]

    def _written(self, cited: Iterable[_Cited]) -> Markup:
        lines = []
        for (verdict, word), own in grouped(dict.fromkeys(cited), lambda each: each[:2]).items():
            places = ", ".join(self._place(environment, number) for _, _, environment, number in own)
            lines.append(f"{self._pen.mark(verdict, word)} {places}")
        return Markup("<br>".join(lines))

    def _place(self, environment: str, number: int) -> str:
        link = f'<a href="#{self._pen.anchor(str(number))}">[{number}]</a>'
        return joined("\N{NO-BREAK SPACE}", escaping.name(environment), link)
