"""The tests and rows that each link of a claim stands for. A long list that claims share is printed only once."""

from collections.abc import Collection, Hashable
from typing import NamedTuple

from markupsafe import Markup

from proofsite.judge.linked import checks_of
from proofsite.kinds.view import View
from proofsite.model.facts import Key, Link
from proofsite.model.report import JudgedItem, Report
from proofsite.model.verdicts import RANK, Verdict
from proofsite.pages.check_outcomes import LAPSED, Outcome, lapsed_occasions, outcomes_of
from proofsite.pages.one_file.origins import Origins

# A list up to this long stands in full under every claim that has it.
MOST_REPEATED = 10


class CheckRow(NamedTuple):
    """Some checks of one group that went the same way."""

    checks: list[JudgedItem]
    # What each comes to for the claim.
    verdict: Verdict
    outcomes: Markup


class SharedList(NamedTuple):
    """The checks of a link that several claims have."""

    number: int
    link: Link
    claims: list[JudgedItem]
    rows: list[CheckRow]


class CheckLists:
    """The checks of every claim, and the claims that rest on each check."""

    def __init__(self, report: Report, views: dict[str, View], origins: Origins) -> None:
        self._report = report
        self._views = views
        self._origins = origins
        self._shared: dict[Hashable, SharedList] = {}
        # By a check's key: the claims that rest on it, and the numbers of the shared lists that it is in.
        self.claims_on: dict[Key, dict[Key, JudgedItem]] = {}
        self.lists_with: dict[Key, list[int]] = {}
        for key, (link, claims) in _claims_by_list(report).items():
            if len(claims) > 1 and len(link.targets.items) > MOST_REPEATED:
                self._share(key, link, list(claims.values()))
                continue
            resting = {claim.key: claim for claim in claims.values() if claim.verdict != "excluded"}
            for check in link.targets.items:
                self.claims_on.setdefault(check, {}).update(resting)

    @property
    def shared(self) -> list[SharedList]:
        """The lists that are printed once."""
        return list(self._shared.values())

    def shared_list(self, claim: JudgedItem, link: Link) -> SharedList | None:
        """Return the shared list that has the checks of a claim's link, if there is one."""
        return self._shared.get(_list_key(claim, link))

    def rows(self, claim: JudgedItem, link: Link) -> list[CheckRow]:
        """Return the checks of a claim's link, worst first."""
        lapsed = lapsed_occasions(claim)
        rows: dict[Hashable, CheckRow] = {}
        for check in checks_of(self._report, link):
            outcomes = self._outcomes(check, lapsed)
            row = CheckRow([], _verdict_for_claim(check, outcomes), self._origins.cell(outcomes))
            rows.setdefault((check.source, check.group, row.verdict, row.outcomes), row).checks.append(check)
        return sorted(rows.values(), key=lambda row: RANK[row.verdict])

    def _share(self, key: Hashable, link: Link, claims: list[JudgedItem]) -> None:
        number = len(self._shared) + 1
        self._shared[key] = SharedList(number, link, claims, self.rows(claims[0], link))
        for check in link.targets.items:
            self.lists_with.setdefault(check, []).append(number)

    def _outcomes(self, check: JudgedItem, lapsed: Collection[Hashable]) -> list[Outcome]:
        """Return a check's outcomes. Those of a test are in its own words, which tell of retries and carried runs."""
        outcomes = []
        for verdict, word, result in outcomes_of(check, lapsed):
            if check.ruling.is_of_runs and word != LAPSED:
                word = self._views[check.source].outcome_of(result)
            elif result.run.is_earlier:
                word += " (carried)"
            outcomes.append(Outcome(verdict, word, result))
        return sorted(outcomes, key=lambda outcome: RANK[outcome.verdict])


def _claims_by_list(report: Report) -> dict[Hashable, tuple[Link, dict[Key, JudgedItem]]]:
    """Return one link for each distinct list of checks, with the claims that have that list."""
    lists: dict[Hashable, tuple[Link, dict[Key, JudgedItem]]] = {}
    for claim in report.claims.values():
        for link in claim.links_of("verified-by"):
            _, claims = lists.setdefault(_list_key(claim, link), (link, {}))
            claims[claim.key] = claim
    return lists


def _list_key(claim: JudgedItem, link: Link) -> Hashable:
    """Return what tells lists apart. A pass may count for one claim and have lapsed for another."""
    return link.key, link.name, link.targets.excused, lapsed_occasions(claim)


def _verdict_for_claim(check: JudgedItem, outcomes: list[Outcome]) -> Verdict:
    """Return a check's own verdict, or `partial` where the claim cannot count its passes in full."""
    verdicts = {outcome.verdict for outcome in outcomes}
    if check.verdict == "verified" and ("partial" in verdicts or "verified" not in verdicts):
        return "partial"
    return check.verdict
