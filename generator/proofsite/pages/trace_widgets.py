"""The pieces of a page about environments, runs and what rests on what.

Each stands on tens of thousands of pages, mostly as it does on others. So they are made here and kept, and not by a
template each time.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from markupsafe import Markup

from proofsite.kinds.claims.tree import Branch
from proofsite.kinds.view import MOST_IN_ASIDE, View
from proofsite.model import addresses
from proofsite.model.environments import Standing, outcome_word, together
from proofsite.model.facts import DEFAULT_GROUP, Key, Result
from proofsite.model.report import JudgedItem
from proofsite.model.verdicts import Tally
from proofsite.model.wording import joined
from proofsite.pages import escaping
from proofsite.pages.widgets import SYMBOLS, UNDECIDED, Widgets, mark_for, symbol_for

_MOST_PARENTS = 5
_RUNS = "| Outcome | From | Time | Message |\n|---|---|--:|---|"
_RUNS_BY_ENVIRONMENT = "| Environment | Outcome | From | Time | Message |\n|---|---|---|--:|---|"


class TraceWidgets(Widgets):
    """Makes all the pieces of one page."""

    def environments(self, item: JudgedItem, missing: Sequence[str]) -> Markup:
        """Return the table of how an item went in each environment, with its own row there if it has rows."""
        if not item.ruling.by_environment:
            return _table_of_standings(item.standings, tuple(missing), self.site)
        lines = ["| Environment | Result | Row |", "|---|---|---|"]
        for row in item.ruling.by_environment:
            fields = [f"{name}: {value}" for name, value in row.fields.items() if name != "title"]
            said = [f"{escaping.text(row.word)} in {escaping.code(row.place.file)}", *map(escaping.text, fields)]
            name, mark = (
                escaping.name(row.run.environment or "(unnamed)"),
                self.mark(row.outcome, outcome_word(row.outcome)),
            )
            lines.append(f"| {name} | {mark} | {'<br>'.join(said)} |")
        return Markup("\n".join([*lines, *[f"| {escaping.name(name)} | No result | |" for name in missing]]))

    def rows(self, items: Sequence[JudgedItem], columns: Callable[[JudgedItem], Iterable[str]]) -> Markup:
        """Return a table's row for each item, with its id, its verdict and some more text."""
        lines = []
        for item in items:
            cells = " | ".join(map(escaping.text, columns(item)))
            lines.append(f"| {self._link(item.id, item.page)} | {self.verdict(item)} | {cells} |")
        return Markup("\n".join(lines))

    def matrix_rows(self, items: Sequence[JudgedItem], view: View) -> Markup:
        """Return a row for each item, with its verdict and how it went in each environment."""
        lines, environments = [], view.environments
        for item in items:
            title = self.title(item)
            # A test's own word would only repeat its verdict.
            status = f" ({escaping.text(item.status)})" if item.status and not item.ruling.is_of_runs else ""
            cells = _row_of_cells(item.standings, environments, self.site)
            lines.append(f"| {self._link(item.id, item.page)} {title} | {self.mark(item.verdict)}{status} |{cells}")
        return Markup("\n".join(lines))

    def tally_cell(self, tally: Tally, **filters: str) -> Markup:
        """Return how some items went in one environment, for a matrix."""
        if not tally.counted:
            return _no_result(self.site)
        verdict = together(verdict for verdict, _ in tally.parts)
        text = f"{SYMBOLS[verdict]} {self.fraction(tally, **filters)}"
        return Markup(f'<span class="ps-cell ps-{verdict}">{text}</span>' if self.site else text)

    def checks(
        self, claim: JudgedItem, keys: Sequence[Key], remark_on: Callable[[JudgedItem, JudgedItem], str]
    ) -> Markup:
        """Return a nested list of the tests and rows that a claim rests on."""
        lines = []
        for test in map(self.renderer.report.by_key.__getitem__, keys):
            home = escaping.name(test.source if test.group == DEFAULT_GROUP else test.group)
            start = f"    - {self.mark(test.verdict, test.status)} {self._link(test.id, test.page)} in {home}"
            lines.append(f"{start}{escaping.text(remark_on(claim, test))}{_where(test.standings, self.site)}")
        return Markup("\n".join(lines))

    def path(self, claims: Sequence[JudgedItem]) -> Markup:
        """Return the steps of a path down to a claim."""
        return Markup("".join(self._kept(self._step, claim) for claim in claims))

    def tree(self, branches: Sequence[Branch]) -> Markup:
        """Return the nested list of the claims below one."""
        lines = []
        for level, parent, child, more in branches:
            if child:
                line = self._kept(self._branch, child)
            elif level:
                line = self._link(f"{more:,} more below {parent.id}", parent.page)
            else:
                line = f"and {more:,} more, none worse than these"
            lines.append(f"{'    ' * level}- {line}")
        return Markup("\n".join(lines))

    def resting(self, claims: Sequence[JudgedItem]) -> Markup:
        """Return a list of the claims that rest on something, each with its parents."""
        return Markup("\n".join([self._kept(self._resting_line, claim) for claim in claims]))

    def aside_items(self, items: Sequence[JudgedItem]) -> Markup:
        """Return the first items of an aside. All the rows of a group that share a pipeline have the same ones."""
        first = tuple(item.key for item in items[:MOST_IN_ASIDE])
        key = "aside", first, len(items), addresses.folder_of(self._page)
        return self.renderer.pieces.get(key, self.items, items, MOST_IN_ASIDE)

    def runs(self, test: JudgedItem, view: View, missing: Sequence[str]) -> Markup:
        """Return the table of a test's runs. If its source has environments, that is its matrix too."""
        lines = [_RUNS_BY_ENVIRONMENT if view.environments else _RUNS]
        for result in test.results:
            key = id(result.run), result.place.file, result.own_day, result.word, result.flags
            start = self.renderer.pieces.get(key, self._start_of_row, result, view)
            seconds = "" if result.seconds is None else f"{result.seconds:.3f} s"
            message = result.shown("message")
            lines.append(f"{start} {seconds} | {message and escaping.text(message)} |")
        lines += [f"| {escaping.name(name)} | No result | | | |" for name in missing]
        return Markup("\n".join(lines))

    def _kept(self, piece: Callable[[JudgedItem], str], claim: JudgedItem) -> str:
        """Return a piece about a claim. Its links are the same on all the pages of one group."""
        key = piece.__name__, claim.key, addresses.folder_of(self._page)
        return self.renderer.pieces.get(key, piece, claim)

    def _titled(self, claim: JudgedItem) -> str:
        return joined(" ", self._link(claim.id, claim.page), self.prose(claim.title, claim.source))

    def _step(self, claim: JudgedItem) -> str:
        symbol = self.symbol(claim.verdict) if self.renderer.states_verdict(claim) else UNDECIDED
        return f"{symbol} {self._titled(claim)} › "

    def _branch(self, claim: JudgedItem) -> str:
        line = f"{self.verdict(claim)} {self._titled(claim)}"
        if self.site and claim.verdict not in ("verified", "excluded"):
            line += f"<br><small>{escaping.with_code(claim.reason)}</small>"
        return line

    def _resting_line(self, claim: JudgedItem) -> str:
        line = f"- {self.verdict(claim)} {self._titled(claim)}"
        if parents := self.renderer.report.parents.get(claim.key):
            line += f" (under {self.items(parents, _MOST_PARENTS)})"
        return line

    def _start_of_row(self, result: Result, view: View) -> str:
        """Return the cells for where a test ran, how it went, and which file and run say so."""
        run = result.run
        verdict = "partial" if result.outcome == "verified" and not run.is_sound else result.outcome
        link = self.outside("CI run", run.ci_url) if run.ci_url else ""
        when = joined(" ", str(result.day or ""), self.commit(run.commit), link)
        cells = [self.mark(verdict, view.outcome_of(result)), joined("<br>", escaping.code(result.place.file), when)]
        if view.environments:
            cells.insert(0, escaping.name(run.environment))
        return f"| {' | '.join(cells)} |"


@lru_cache(maxsize=1024)
def _table_of_standings(standings: tuple[Standing, ...], missing: tuple[str, ...], on_site: bool) -> Markup:
    lines = ["| Environment | Result |", "|---|---|"]
    for each in standings:
        mark = mark_for(each.verdict, outcome_word(None if each.is_missing else each.verdict), on_site)
        lines.append(f"| {escaping.name(each.environment)} | {mark} |")
    return Markup("\n".join([*lines, *[f"| {escaping.name(name)} | No result |" for name in missing]]))


@lru_cache(maxsize=1024)
def cells_of(standings: tuple[Standing, ...], environments: tuple[str, ...], on_site: bool) -> list[Markup]:
    """Return how an item went in each of some environments, for a matrix."""
    cells = dict.fromkeys(environments, _no_result(on_site))
    for each in standings:
        word = "needed, and no result" if each.is_missing else outcome_word(each.verdict)
        cells[each.environment] = symbol_for(each.verdict, word, "ps-cell", on_site)
    return list(cells.values())


@lru_cache(maxsize=1024)
def _row_of_cells(standings: tuple[Standing, ...], environments: tuple[str, ...], on_site: bool) -> Markup:
    return Markup("".join(f" {cell} |" for cell in cells_of(standings, environments, on_site)))


def _no_result(on_site: bool) -> Markup:
    return Markup('<span class="ps-none" role="img" title="no result">·</span>' if on_site else "·")


@lru_cache(maxsize=256)
def _where(standings: tuple[Standing, ...], on_site: bool) -> Markup:
    if not standings:
        return Markup()
    marks = [mark_for(each.verdict, each.environment, on_site) for each in standings]
    return Markup(f" ({', '.join(marks)})")
