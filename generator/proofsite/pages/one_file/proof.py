"""All the proof of one claim: its gates with their checks, its records and sign-off, and its typed evidence."""

from typing import NamedTuple

from markupsafe import Markup

from proofsite.kinds.claims.chain import Step, chain_of, origin_of
from proofsite.kinds.claims.gates import gate_label, gates_of
from proofsite.kinds.claims.typed_proof import evidence_of
from proofsite.kinds.claims.weights import is_mended, weight_of
from proofsite.model.facts import Link, Recorded, Result
from proofsite.model.lapses import what_changed
from proofsite.model.report import JudgedItem
from proofsite.model.verdicts import Verdict
from proofsite.pages.check_outcomes import Outcome, outcome_on_record
from proofsite.pages.one_file.checks import CheckLists, CheckRow, SharedList
from proofsite.pages.one_file.origins import Origins


class Entry(NamedTuple):
    """A record, a sign-off or some typed evidence, and what it comes to."""

    label: str
    verdict: Verdict
    outcome: str
    result: Result

    @property
    def changed(self) -> str:
        """What made it lapse, if it has."""
        return what_changed([self.result.lapse]) if self.result.lapse else ""


class Gate(NamedTuple):
    """One of a claim's `test_names`, or the tests that are tagged with it."""

    # The name as it was written, or else a label of ours.
    name: str
    label: str
    verdict: Verdict
    outcome: str
    # Its checks are in one of these two.
    rows: list[CheckRow]
    shared: SharedList | None
    records: list[Entry]
    # Its failures in earlier runs that still stand. The tests may be gone from the report.
    earlier_failures: Markup


class Proof(NamedTuple):
    """Everything that speaks for or against a claim, besides its children."""

    gates: list[Gate]
    # Its sign-off, and the records that count for no gate.
    records: list[Entry]
    evidence: list[Entry]

    @property
    def is_empty(self) -> bool:
        """Whether nothing is linked."""
        return not (self.gates or self.records or self.evidence)


def proof_of(claim: JudgedItem, lists: CheckLists, origins: Origins) -> Proof:
    """Return a claim's proof. The outcomes are those of its chain of proof, which the site shows."""
    chain = chain_of(claim)
    answered = [link for link in gates_of(claim) if link.targets.has_results]
    # The chain starts with a step for each of those.
    gate_steps = dict(zip(map(id, answered), chain, strict=False))
    others = chain[len(answered) :]
    gates = [_gate(claim, link, gate_steps.get(id(link)), lists, origins) for link in claim.links_of("verified-by")]
    records = [
        Entry(origin_of(record), step.verdict, step.outcome, record) for step in others for record in step.origins
    ]
    deciding = {id(step.entry): step for step in others if step.entry}
    return Proof(gates, records, [_evidence(claim, entry, deciding.get(id(entry))) for entry in evidence_of(claim)])


def _gate(claim: JudgedItem, link: Link, step: Step | None, lists: CheckLists, origins: Origins) -> Gate:
    name, label = gate_label(link), ""
    if link.owner:
        name, label = "", link.name.strip("()").capitalize()
    verdict: Verdict = "unverified"
    outcome = "no result"
    if step:
        verdict, outcome = step.verdict, step.outcome
    elif link.targets.is_set_aside:
        verdict, outcome = "excluded", "excluded, and so left aside"
    records, failures = [], []
    for result in link.targets.origins:
        if isinstance(result, Recorded):
            records.append(_record(result))
        elif result.run.is_earlier and result.outcome == "failed":
            failures.append(Outcome("failed", "failed", result))
    shared = lists.shared_list(claim, link)
    rows = [] if shared else lists.rows(claim, link)
    return Gate(name, label, verdict, outcome, rows, shared, records, origins.cell(failures))


def _record(record: Recorded) -> Entry:
    verdict, word, _ = outcome_on_record(record)
    return Entry(origin_of(record), verdict, word, record)


def _evidence(claim: JudgedItem, entry: Result, step: Step | None) -> Entry:
    label = entry.word or "no kind"
    if step:
        return Entry(label, step.verdict, step.outcome, entry)
    verdict = entry.outcome
    if entry.lapse:
        verdict = "partial"
    elif verdict == "verified" or (verdict == "failed" and is_mended(claim, entry)):
        # What does not decide the verdict is shown in neither green nor red.
        verdict = "excluded"
    return Entry(label, verdict, weight_of(claim, entry), entry)
