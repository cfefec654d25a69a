"""What the page says of each claim."""

from collections.abc import Sequence
from typing import NamedTuple

from proofsite.kinds.catalog import kind_named
from proofsite.kinds.view import Aside, View
from proofsite.model.environments import lacking, outcome_word
from proofsite.model.facts import UNSURE, Link
from proofsite.model.report import JudgedItem
from proofsite.model.verdicts import RANK, Verdict
from proofsite.pages.one_file.proof import Proof

_NEEDED = "needed, and no result"
# These fields are shown in places of their own.
_SHOWN_APART = ("title", "text", "gate", "parents", "test_names", "dependencies", "evidence")
# Beyond this many lines or letters, a claim may be split between two pages. Keeping it whole would leave a large gap.
_MOST_LINES_KEPT_WHOLE = 12
_MOST_LETTERS_KEPT_WHOLE = 1500


class ClaimEntry(NamedTuple):
    """One claim, with all that is around it."""

    item: JudgedItem
    text: str
    asides: Sequence[Aside]
    proof: Proof
    # Its gate in prose, where that says more than the names of its tests.
    gate: str
    # What follows its verdict: the basis, or that its proof has lapsed.
    basis: str
    # Everything that changed since its proof was made.
    changes: list[str]
    parents: list[JudgedItem]
    # The names of parents that are not surely any claim.
    unknown_parents: list[str]
    children: list[JudgedItem]
    needs: list[JudgedItem]
    other_needs: list[str]
    # The environments that it has results in or needs, by their verdict and outcome, worst first.
    environments: dict[tuple[Verdict, str], list[str]]
    fields: dict[str, str]

    @property
    def is_long(self) -> bool:
        """Whether it may be split between two pages."""
        lines = len(self.proof.evidence) + len(self.children) // 4
        for gate in self.proof.gates:
            lines += 1 + sum(1 + len(row.checks) // 2 for row in gate.rows)
        letters = len(self.text) + sum(map(len, self.fields.values()))
        return lines > _MOST_LINES_KEPT_WHOLE or letters > _MOST_LETTERS_KEPT_WHOLE


def claim_entry(view: View, claim: JudgedItem, proof: Proof) -> ClaimEntry:
    """Return all that the page says of a claim."""
    report = view.report
    needs = [link for link in claim.links_of("needs") if link.name]
    changes = {str(change): None for lapse in claim.ruling.lapses for change in lapse.changes}
    return ClaimEntry(
        item=claim,
        text=view.text_of(claim),
        asides=view.asides(claim),
        proof=proof,
        gate=_gate(claim, proof),
        basis=_basis(view, claim),
        changes=list(changes),
        parents=report.parents.get(claim.key, []),
        unknown_parents=[link.name for link in claim.links_of("refines") if link.name and _is_unknown(link)],
        children=report.children_of(claim),
        needs=[report.by_key[link.targets.items[0]] for link in needs if link.targets.items],
        other_needs=[link.name for link in needs if not link.targets.items],
        environments=_environments(claim),
        fields=_fields(view, claim),
    )


def _gate(claim: JudgedItem, proof: Proof) -> str:
    text = claim.shown("gate")
    if any(text.strip("`") == gate.name for gate in proof.gates):
        return ""
    return text


def _basis(view: View, claim: JudgedItem) -> str:
    if claim.ruling.basis is None:
        return "as its proof has lapsed" if claim.ruling.lapses else ""
    return view.basis_label(claim)


def _is_unknown(parent: Link) -> bool:
    return UNSURE in parent.flags or not parent.targets.items


def _environments(claim: JudgedItem) -> dict[tuple[Verdict, str], list[str]]:
    names: dict[tuple[Verdict, str], list[str]] = {}
    for name in lacking(claim.shown("environments").splitlines(), [each.environment for each in claim.standings]):
        names.setdefault(("unverified", _NEEDED), []).append(name)
    for each in claim.standings:
        word = _NEEDED if each.is_missing else outcome_word(each.verdict)
        names.setdefault((each.verdict, word), []).append(each.environment)
    return {outcome: names[outcome] for outcome in sorted(names, key=lambda outcome: RANK[outcome[0]])}


def _fields(view: View, claim: JudgedItem) -> dict[str, str]:
    """Return a claim's other fields: those that its kind reads, and then all of the team's own."""
    fields = {}
    for name, value in kind_named(view.source.kind).own_values(claim).items():
        repeats_the_status = name == "state" and value == claim.status
        if value and name not in _SHOWN_APART and not repeats_the_status:
            fields[name] = value.replace("\n", ", ")
    if claim.notes:
        fields["notes"] = claim.notes
    return {**fields, **view.other_fields(claim)}
