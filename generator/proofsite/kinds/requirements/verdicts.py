"""What the parts of a requirement prove together: its children, its checks and its evidence."""

from collections.abc import Iterator

from proofsite.kinds.claims.gates import gate_hint, gates_of, is_full_proof
from proofsite.kinds.claims.lines import (
    Line,
    as_before,
    failed_child,
    how_to_drop,
    how_to_fill,
    how_to_settle,
    lapsed,
    other_failure,
    when_checked,
    where_skipped,
    why_lowered,
)
from proofsite.kinds.claims.records import basis_of, sign_off_of, sign_off_that_counts, takes_a_sign_off
from proofsite.kinds.claims.typed_proof import current_proofs, evidence_of
from proofsite.kinds.requirements.rows import CHILD_LEFT_OUT, EXCLUDED, PART_WITHOUT_CHILD, REASONS_TO_EXCLUDE
from proofsite.model.claims import BASES, CHECKED_BY_A_PERSON, Basis
from proofsite.model.facts import Item, Link, Recorded, SourceFacts
from proofsite.model.problems import quoted
from proofsite.model.report import Ruling
from proofsite.model.verdicts import RANK, Verdict, Word
from proofsite.model.wording import joined, listed, plural

LEGEND = (
    Word("verified", "verified", "Every child is verified, every linked check passed, and some part is full proof."),
    Word("partial", "partial", "Some of its parts have proof, but not all of them, or none has full proof."),
    Word("unverified", "unverified", "None of its parts has proof, or it has no parts."),
    Word("failed", "failed", "A child, a linked check, a sign-off or its evidence failed."),
    Word("excluded", "excluded", "Its status takes it out of the count, and out of its parents' parts."),
)

_LINK_IT = "Tag a test with its id, name one under `test_names`, or give it a child."
_BY_A_PERSON = f"{', '.join(CHECKED_BY_A_PERSON[:-1])} or {CHECKED_BY_A_PERSON[-1]}"
_SIGN_IT = "Check it, and sign it off with `proofsite record --by`."


def ruling_for(requirement: Item, source: SourceFacts) -> Ruling:
    """Judge a requirement by its parts."""
    line = _first_match(requirement)._replace(rung="")
    return line.as_ruling(f"Its status is {quoted(requirement.status)}." if requirement.status else "")


def _first_match(requirement: Item) -> Line:
    if EXCLUDED in requirement.flags:
        return Line("excluded", _why_excluded(requirement), "Nothing, unless it is taken up again.")
    if failure := _failed_check(requirement) or other_failure(requirement) or failed_child(requirement):
        return failure
    # The worst part is the one that holds it back.
    if gap := min(_gaps(requirement), key=lambda line: RANK[line.verdict], default=None):
        verdict: Verdict = "partial" if _has_some_proof(requirement) else "unverified"
        return gap._replace(verdict=verdict, gates=tuple(gates_of(requirement)))
    # A lapse comes before typed proof, whose word must not outweigh a change that is known.
    return _proven(requirement) or lapsed(requirement) or _on_its_word(requirement) or _unproven(requirement)


def _why_excluded(requirement: Item) -> str:
    for flag, reason in REASONS_TO_EXCLUDE.items():
        if flag in requirement.flags:
            return reason
    return "Its status takes it out of the count."


def _failed_check(requirement: Item) -> Line | None:
    gates = tuple(gate for gate in gates_of(requirement) if gate.targets.failed)
    if not gates:
        return None
    tests = gates[0].targets
    failure = next(result for result in tests.origins if result.outcome == "failed")
    environments = [each.environment for each in tests.standings if each.verdict == "failed"]
    where = f" on {listed(environments)}" if environments else ""
    if isinstance(failure, Recorded):
        name = quoted((*failure.failed, *failure.failed_to_run)[0])
        next_step = f"Fix the fault, run it {as_before(failure.run)}, and record the pass. {how_to_drop(failure)}"
        return Line("failed", f"{name} failed{where}, on the record of {failure.day}.", next_step, gates=gates)
    reason = f"{tests.holder} failed{where}." if tests.holder else "A check of it failed, and has not passed since."
    if tests.holder and failure.run.is_earlier:
        reason = f"{tests.holder} failed{where} when it last ran."
    if len(gates) > 1 or tests.failed > max(len(environments), 1):
        reason += f" It has {plural(sum(gate.targets.failed for gate in gates), 'failed result')} in all."
    return Line("failed", reason, "Fix the fault, and run it again.", gates=gates)


def _gaps(requirement: Item) -> Iterator[Line]:
    """Yield a line for each of a requirement's links that has not passed, and one for its children."""
    for gate in gates_of(requirement):
        tests = gate.targets
        if tests.skipped or tests.doubtful or tests.weak or not tests.passed:
            yield _gap_in(gate)
    if any(gate.targets.lapses for gate in gates_of(requirement)):
        yield from filter(None, [lapsed(requirement)])
    if held := [child for child in requirement.children if child.verdict != "verified"]:
        first, count = held[0], len(requirement.children)
        reason = (
            f"Its child {quoted(first.id)} is {first.verdict}{', as proof has lapsed' if first.has_lapsed else ''}."
        )
        if len(held) > 1:
            reason += f" {len(held):,} of its {count:,} children are not verified."
        yield Line(first.verdict, reason, f"Verify {quoted(first.id)}. Its page says what it lacks.")
    if requirement.flags:
        yield from _gaps_in_children(requirement)


def _gaps_in_children(requirement: Item) -> Iterator[Line]:
    """Yield a line for each sign in a requirement's file that its children are not all of it."""
    if CHILD_LEFT_OUT in requirement.flags:
        next_step = "Write the file with no `needs_builder_filter`, or add the file that has that need to `path`."
        yield Line("partial", "A need that links to it is left out of the file, and may have failed.", next_step)
    has_own_proof = any(map(is_full_proof, gates_of(requirement))) or sign_off_that_counts(requirement)
    if PART_WITHOUT_CHILD in requirement.flags and not has_own_proof:
        reason = "Its children link only to parts of it, and some of its parts have none."
        yield Line("partial", reason, "Link a need to each of its parts, or a test to all of it.")


def _gap_in(gate: Link) -> Line:
    tests = gate.targets
    if not tests.has_results:
        hint = f" Did you mean {quoted(gate_hint(gate))}?" if gate_hint(gate) else ""
        reason = f"{gate.quote(gate.field)}, which it names as a check, has no result in this run.{hint}"
        return Line("unverified", reason, "Run it, or correct `test_names`.")
    holder = tests.holder or "A check on its record"
    if tests.doubtful:
        reason = f"{holder} is an expected failure, or its pass is in doubt."
        return Line("unverified", reason, how_to_settle(gate, "Make it pass."))
    if tests.skipped:
        return Line("unverified", f"{holder} has not passed: it was skipped, or not run.", how_to_fill(gate, "Run it."))
    return Line(
        "partial", f"{holder} is only partial.", how_to_settle(gate, "Prove that in full. Its own page says how.")
    )


def _has_some_proof(requirement: Item) -> bool:
    return (
        any(child.verdict in ("verified", "partial") for child in requirement.children)
        or any(gate.targets.passed or gate.targets.weak for gate in gates_of(requirement))
        or any(entry.outcome in ("verified", "partial") for entry in evidence_of(requirement))
        or sign_off_of(requirement) is not None
    )


def _proven(requirement: Item) -> Line | None:
    """Return the line for a requirement with no gap, if a child, a check or a sign-off is full proof."""
    gates = tuple(gates_of(requirement))
    if requirement.children or any(map(is_full_proof, gates)):
        return Line("verified", _what_passed(requirement), gates=gates, basis=_basis(requirement, "run"))
    sign_off = sign_off_that_counts(requirement)
    if sign_off is None or sign_off.lapse:
        return None
    reason = joined(" ", f"It was signed off on {sign_off.day}.", _what_passed(requirement))
    return Line("verified", reason, evidence=(sign_off,), gates=gates, basis=_basis(requirement, "record"))


def _what_passed(requirement: Item) -> str:
    gates, count = tuple(gates_of(requirement)), len(requirement.children)
    sentences = []
    if count:
        sentences.append("Its one child is verified." if count == 1 else f"All {count:,} of its children are verified.")
    if gates:
        sentences.append(joined(" ", "Every check that is linked to it passed", when_checked(gates)) + ".")
    return joined(" ", *sentences, where_skipped(gates))


def _basis(requirement: Item, of_full_proof: Basis) -> Basis:
    bases = [child.basis for child in requirement.children if child.basis]
    return max([of_full_proof, basis_of(gates_of(requirement)), *bases], key=BASES.index)


def _on_its_word(requirement: Item) -> Line | None:
    proofs = tuple(current_proofs(requirement))
    if not proofs:
        return None
    backing = "its results prove only part of it" if gates_of(requirement) else "no result backs it"
    reason = f"Its evidence tells of a passing run. That was typed in, and {backing}."
    return Line("verified", reason, evidence=proofs, gates=tuple(gates_of(requirement)), basis="word")


def _unproven(requirement: Item) -> Line:
    gates, evidence = tuple(gates_of(requirement)), tuple(evidence_of(requirement))
    next_step = _SIGN_IT if takes_a_sign_off(requirement) else _LINK_IT
    if gates:
        next_step = _SIGN_IT if takes_a_sign_off(requirement) else "Tag or name a test that proves all of it."
        return Line("partial", "Its tests passed, but are tagged as only partial proof.", next_step, gates=gates)
    unlinked = "Every check of it is excluded" if requirement.links_of("verified-by") else "Nothing is linked to it"
    if sign_off := sign_off_of(requirement):
        reason = f"It was signed off, but that is only a note unless its `verification` is {_BY_A_PERSON}."
        return Line("partial", reason, next_step, evidence=(sign_off,))
    if notes := tuple(entry for entry in evidence if entry.outcome == "partial"):
        reason = why_lowered(notes) or "its evidence is a written note, which is not a passing run"
        return Line("partial", f"{unlinked}, and {reason}.", next_step, evidence=notes)
    if evidence:
        reason = why_lowered(evidence) or "none of its evidence is of a kind that shows a run"
        return Line("unverified", f"{unlinked}, and {reason}.", next_step, evidence=evidence)
    if takes_a_sign_off(requirement):
        return Line("unverified", "It has not been signed off.", next_step)
    if requirement.links_of("verified-by"):
        return Line("unverified", "Every check that is linked to it is excluded.", next_step)
    return Line("unverified", "No test, result or child that counts is linked to it.", next_step)
