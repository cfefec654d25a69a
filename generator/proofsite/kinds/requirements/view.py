"""How requirements are shown."""

from proofsite.kinds.claims.chain import Step
from proofsite.kinds.claims.gates import gates_of
from proofsite.kinds.claims.view import ClaimView
from proofsite.kinds.view import Pairs, View
from proofsite.model.facts import Fields
from proofsite.model.report import JudgedItem
from proofsite.model.wording import joined


class RequirementsView(ClaimView):
    """A source of requirements."""

    noun = "requirement"
    rows_noun = ""
    legend_title = "How a requirement gets its verdict"

    item_template = "pages/requirement.md"
    headline_part = "requirements/headline.md"
    card_part = "requirements/card.html"
    legend_part = "requirements/legend.md"

    def totals_line(self) -> str:
        """Return how many requirements are verified, and on what basis."""
        figures = self.figures()
        line = f"{figures.tally.verified} of {figures.tally.counted} verified"
        if not figures.tally.verified:
            return line
        run, record, word = figures.bases.values()
        return f"{line}; {run} by this run, {record} on records, {word} on their word"

    def chain_of(self, item: JudgedItem) -> list[Step]:
        """Return a requirement's chain of proof, unless that has nothing to add to the list of its checks."""
        origins = [origin for gate in gates_of(item) for origin in gate.targets.origins]
        has_more_to_say = any(each.day or each.run.commit or each.run.is_earlier for each in origins)
        return super().chain_of(item) if has_more_to_say or item.records or item.results else []

    def own_details(self, item: JudgedItem) -> Fields:
        """Return how a requirement is to be checked."""
        return {"verification": item.shown("verification")}

    def terminal_rows(self, item: JudgedItem) -> Pairs:
        """Yield a requirement's text, its proof, and the team's own fields."""
        yield "Text", joined(" ", *item.shown("text").split())
        yield from super().terminal_rows(item)
        yield from View.terminal_rows(self, item)
