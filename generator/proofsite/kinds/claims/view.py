"""What the pages of any source of claims add: checks, the chain of proof, evidence, parents and children."""

from msgspec.structs import replace

from proofsite.kinds.claims.chain import Step, chain_of, origin_of
from proofsite.kinds.claims.gates import gate_counts, gate_day, gate_hint, gate_label, gates_of, named_gates
from proofsite.kinds.claims.tree import branches_below, has_no_proof_linked, paths_up
from proofsite.kinds.claims.typed_proof import evidence_of
from proofsite.kinds.claims.weights import face_value, weight_of
from proofsite.kinds.claims.words import MORE_WORDS, TERMS
from proofsite.kinds.view import Pairs, Terms, Variables, View
from proofsite.model.claims import OF_PARENTS
from proofsite.model.digests import digest
from proofsite.model.facts import Recorded, Result
from proofsite.model.lapses import what_changed
from proofsite.model.problems import quoted
from proofsite.model.report import Group, JudgedItem
from proofsite.model.wording import joined, listed

MOST_CASES = 50


class ClaimView(View):
    """A source of tasks or of requirements."""

    titles_are_prose = True
    unsearched_fields = View.unsearched_fields | {MORE_WORDS}

    # For its templates.
    evidence_of = staticmethod(evidence_of)
    named_gates = staticmethod(named_gates)
    gate_label = staticmethod(gate_label)
    gate_counts = staticmethod(gate_counts)
    gate_hint = staticmethod(gate_hint)
    origin_of = staticmethod(origin_of)
    face_value = staticmethod(face_value)
    weight_of = staticmethod(weight_of)

    def is_provisional(self, item: JudgedItem) -> bool:
        """Tell whether this run's results, which the report lacks, could change a claim's verdict."""
        return self.source.provisional and item.verdict != "excluded"

    def missing_environments(self, item: JudgedItem) -> list[str]:
        """Return none: a claim has a standing in each environment that it needs."""
        return []

    def basis_label(self, item: JudgedItem) -> str:
        """Return what follows "verified". Results are called this run's only if they give no date of their own."""
        if item.ruling.basis == "run" and (day := gate_day(gates_of(item))):
            return f"by the run of {day}"
        return super().basis_label(item)

    def terms_of(self, item: JudgedItem) -> Terms:
        """Return the terms among the words of a claim's evidence and `verification`."""
        words = [item.shown("verification").casefold(), *[entry.word for entry in evidence_of(item)]]
        return tuple((word, meaning) for word, meaning in TERMS.items() if word in words)

    def chain_of(self, item: JudgedItem) -> list[Step]:
        """Return the chain of proof that a claim's page shows."""
        return chain_of(item)

    def item_context(self, item: JudgedItem) -> Variables:
        """Add a claim's checks, and where it stands among its parents and children."""
        return {
            "chain": self.chain_of(item),
            "covers": item.shown("covers").splitlines(),
            "gates": item.links_of("verified-by"),
            "most_cases": MOST_CASES,
            "paths": paths_up(self.report, item),
            "branches": branches_below(self.report, item),
        }

    def own_changes(self, record: Recorded) -> str:
        """Return what has changed in a claim's own row since a record was made. A parent is another item."""
        if record.lapse is None or record.outcome == "failed":
            return ""
        changes = tuple(change for change in record.lapse.changes if change.name != OF_PARENTS)
        return what_changed([replace(record.lapse, changes=changes)]) if changes else ""

    def remark_on(self, claim: JudgedItem, test: JudgedItem) -> str:
        """Return what a claim's page adds to one of its tests, where this run's result is not the whole story."""
        if test.results and all(result.run.is_earlier for result in test.results):
            return ", in its last run"
        if test.verdict == "unverified" and any(digest(test.check_name) in each.passed for each in claim.records):
            return ", with a pass on record"
        return ""

    def facets(self, item: JudgedItem, group: Group) -> Pairs:
        """Yield a claim's basis, and whether it has no proof linked."""
        if item.ruling.basis:
            yield "basis", item.ruling.basis
        if has_no_proof_linked(item) and item.verdict != "excluded":
            yield "trace", "no proof linked"

    def search_text(self, item: JudgedItem) -> Pairs:
        """Yield the message of a claim's failed check, and the ids of the checks and claims that its page lists."""
        if item.verdict == "failed":
            yield "message", self.failure_message(item)
        for gate in item.links_of("verified-by"):
            yield "did you mean", gate_hint(gate)
            for _, group, name in gate.targets.items[:MOST_CASES]:
                yield "check", name
                yield "checks in", group
        for path in paths_up(self.report, item).shown:
            yield "under", " › ".join(claim.id for claim in path)
        for branch in branches_below(self.report, item):
            if branch.item:
                yield "above", branch.item.id

    def terminal_rows(self, item: JudgedItem) -> Pairs:
        """Yield a claim's parents and children, its checks, the runs and records behind those, and its evidence."""
        yield "Parents", joined(", ", *[link.name for link in item.links_of("refines")])
        yield "Children", listed([f"{child.id} ({child.verdict})" for child in item.children], MOST_CASES)
        yield from self._test_rows(item)
        yield "Covers", ", ".join(item.shown("covers").splitlines())
        for step in chain_of(item):
            if step.origins:
                yield "Proof", f"{step.gate or step.label}, {step.outcome}: {'; '.join(map(_told, step.origins))}"
        for record in item.records:
            yield "Failed", listed([*record.failed, *record.failed_to_run])
        for entry in evidence_of(item):
            day = entry.shown("date") or "undated"
            kind = f"{entry.word or 'no kind'} ({weight_of(item, entry)})"
            yield "Evidence", joined(" · ", kind, day, entry.shown("source"), entry.shown("note"))

    def _test_rows(self, item: JudgedItem) -> Pairs:
        for gate in gates_of(item):
            counts = gate_counts(gate) if gate.targets.has_results else "no result in this run"
            if hint := gate_hint(gate):
                counts += f"; did you mean {quoted(hint)}?"
            if gate.owner and gate.targets.items:
                counts += f": {listed([name for _, _, name in gate.targets.items])}"
            yield "Test", f"{gate_label(gate)}: {counts}"


def _told(origin: Result) -> str:
    """Return all that is known of the run behind a result, on one line."""
    run = origin.run
    file = origin.place.file if isinstance(origin, Recorded) else ""
    return joined(
        " · ", origin_of(origin), str(origin.day or ""), run.commit[:12], run.ci_url, origin.shown("note"), file
    )
