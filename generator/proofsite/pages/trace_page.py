"""The trace page: every claim in one tree, with its verdict, checks and environments."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import msgspec
from markupsafe import Markup

from proofsite.kinds.claims.gates import gates_of
from proofsite.kinds.claims.records import sign_off_of
from proofsite.kinds.claims.tree import has_no_proof_linked
from proofsite.kinds.view import Variables
from proofsite.model import addresses
from proofsite.model.addresses import natural_order
from proofsite.model.environments import Standing
from proofsite.model.facts import Key
from proofsite.model.reading_order import ReadingOrder
from proofsite.model.report import JudgedItem, Report
from proofsite.model.verdicts import RANK
from proofsite.pages import escaping
from proofsite.pages.links import Links
from proofsite.pages.page import Page
from proofsite.pages.renderer import Renderer
from proofsite.pages.trace_widgets import cells_of
from proofsite.pages.widgets import Widgets

# The page itself has this many rows, for a reader with no scripts. Its script gets them all.
ROWS_IN_PAGE = 300
MOST_CHECKS = 4
MOST_LISTED = 100
_DEEPEST_INDENT = 8


class Node(NamedTuple):
    """One row of the tree. A claim with several parents has one under each, and its children under the first."""

    claim: JudgedItem
    level: int
    is_repeat: bool


def trace_page() -> Page:
    """Return the page."""
    return Page(addresses.TRACE, "Trace", "pages/trace.md", _context)


def trace_rows(renderer: Renderer) -> msgspec.Raw:
    """Return the rows for the page's script, as JSON. Each has its level, whether it is a gap, and its HTML.

    They are encoded one by one, since as Python's text they would take several times the memory.
    """
    rows = _Rows(Widgets(renderer, addresses.TRACE))
    json = bytearray()
    for node in nodes_of(renderer.report):
        json += b","
        json += msgspec.json.encode((node.level, _is_gap(node.claim), rows.html(node)))
    json[:1] = b"["
    json += b"]"
    return msgspec.Raw(json)


def nodes_of(report: Report) -> Iterator[Node]:
    """Yield the rows of the tree in reading order. Those with no root above them, as on a circle, come last."""
    claims: list[JudgedItem] = []
    for source in report.sources:
        if source.has_claims:
            claims += ReadingOrder(source).items_across_groups
    children: dict[Key, list[JudgedItem]] = {}
    for claim in claims:
        for parent in report.parents.get(claim.key, ()):
            children.setdefault(parent.key, []).append(claim)
    seen: set[Key] = set()
    for root in sorted(claims, key=lambda claim: claim.key in report.parents):
        waiting = [] if root.key in seen else [(root, 0)]
        while waiting:
            claim, level = waiting.pop()
            yield Node(claim, level, claim.key in seen)
            if claim.key not in seen:
                seen.add(claim.key)
                waiting += [(child, level + 1) for child in reversed(children.get(claim.key, ()))]


def _is_gap(claim: JudgedItem) -> bool:
    return claim.verdict not in ("verified", "excluded")


def _context(links: Links) -> Variables:
    report = links.renderer.report
    rows, nodes = _Rows(Widgets(links.renderer, addresses.TRACE)), list(nodes_of(report))
    claims = list(report.claims.values())
    tests = [test for source in report.sources if source.has_tests for test in source.items]
    return {
        "crumbs": links.crumbs(),
        "breaks": report.breaks,
        "views": [view for view in links.renderer.views.values() if view.source.has_claims],
        "environments": rows.environments,
        "rows": Markup("".join(map(rows.html, nodes[:ROWS_IN_PAGE]))),
        "rows_left_out": len(nodes[ROWS_IN_PAGE:]),
        "unlinked": [claim for claim in claims if has_no_proof_linked(claim) and claim.verdict != "excluded"],
        "has_tests": bool(tests),
        "untraced": [test for test in tests if test.key not in report.resting_on],
        "most": MOST_LISTED,
    }


@lru_cache(maxsize=1024)
def _environment_cells(standings: tuple[Standing, ...], environments: tuple[str, ...]) -> str:
    cells = zip(environments, cells_of(standings, environments, on_site=True), strict=True)
    return "".join(f'<td data-name="{escaping.attribute(name)}">{cell}</td>' for name, cell in cells)


class _Rows:
    """Writes the rows. There may be tens of thousands, which is too many for a template."""

    def __init__(self, pen: Widgets) -> None:
        self._pen = pen
        self._report = pen.renderer.report
        names = {name for source in self._report.sources if source.has_claims for name in source.environments}
        self.environments = tuple(sorted(names, key=natural_order))

    def html(self, node: Node) -> str:
        """Return one row of the table."""
        pen, claim = self._pen, node.claim
        title = pen.prose(claim.title, claim.source) if claim.title else ""
        cells = [
            f'<th scope="row">{pen.item(claim)} {title}</th>',
            f"<td>{pen.mark(claim.verdict)}{self._basis(claim)}</td>",
            f"<td>{self._checks(node)}</td>",
        ]
        cells.append(_environment_cells(claim.standings, self.environments))
        return f'<tr style="--level:{min(node.level, _DEEPEST_INDENT)}">{"".join(cells)}</tr>'

    def _basis(self, claim: JudgedItem) -> str:
        if claim.ruling.basis == "run" or not (standing := self._pen.standing_of_proof(claim)):
            return ""
        return f'<small class="ps-basis">{escaping.text(standing.strip())}</small>'

    def _checks(self, node: Node) -> str:
        pen, claim = self._pen, node.claim
        gates = gates_of(claim)
        keys = dict.fromkeys(key for gate in gates for key in gate.targets.items[:MOST_CHECKS])
        worst_first = sorted(map(self._report.by_key.__getitem__, keys), key=lambda test: RANK[test.verdict])
        lines = [f"<div>{pen.symbol(test.verdict)} {pen.item(test)}</div>" for test in worst_first[:MOST_CHECKS]]
        total = len(keys) + sum(max(len(gate.targets.items) - MOST_CHECKS, 0) for gate in gates)
        remarks = [f"and {total - len(lines):,} more"] if total > len(lines) else []
        remarks += self._other_proof(claim)
        if (
            _is_gap(claim)
            and not has_no_proof_linked(claim)
            and all(each.verdict == "verified" for each in claim.children)
        ):
            remarks.append(escaping.with_code(claim.reason))
        if node.is_repeat and claim.children:
            remarks.append("its children are listed above")
        return " ".join([*lines, *[f'<small class="ps-basis">{remark}</small>' for remark in remarks]])

    def _other_proof(self, claim: JudgedItem) -> list[str]:
        remarks = []
        if any(record.link_key for record in claim.records):
            remarks.append("results on record")
        if sign_off_of(claim):
            remarks.append("a sign-off")
        if claim.results:
            remarks.append("typed evidence")
        if has_no_proof_linked(claim) and claim.verdict != "excluded":
            remarks.append("nothing is linked")
        return remarks
