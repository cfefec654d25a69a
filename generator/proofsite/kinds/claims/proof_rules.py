"""Rules that hold the proof of claims against the clock and the repository."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple

from proofsite.files.git import Git
from proofsite.kinds.claims.evidence import cited_file, date_of
from proofsite.kinds.claims.gates import gate_day
from proofsite.kinds.claims.records import own_lapses, renewal
from proofsite.kinds.claims.typed_proof import evidence_of
from proofsite.kinds.claims.words import FUTURE, UNKNOWN_KIND
from proofsite.kinds.scope import Scope, about_group
from proofsite.model.citations import Citation, citation_in
from proofsite.model.facts import HIDDEN, SIGN_OFF, Result, Subject
from proofsite.model.findings import Finding, Findings, Rule, about
from proofsite.model.problems import Place, quoted
from proofsite.model.report import JudgedItem
from proofsite.model.wording import joined, plural

_RUN_AGAIN = "Run its gate again, and record the date."


class _Dated(NamedTuple):
    """Typed proof or a sign-off, with its day."""

    day: date
    entry: Result


def undated_proof(scope: Scope) -> Findings:
    """Find the claims that are verified by undated evidence alone."""
    for claim in scope.items():
        if _is_on_its_own_word(claim) and _newest_proof(claim) is None:
            yield about(claim, "Its only proof is undated, so nobody can tell how old it is. Add the date of the run.")


def stale_proof(scope: Scope) -> Findings:
    """Find the claims that are verified by old evidence and old results alone."""
    for claim in scope.items():
        if claim.verdict != "verified" or not (dated := _day_of_proof(claim)):
            continue
        (day, shown_day, remedy), limit = dated, scope.project.max_proof_age(claim.source)
        if scope.today and (scope.today - day).days > limit:
            yield about(claim, f"Its newest proof, from {shown_day}, is more than {plural(limit, 'day')} old. {remedy}")


def _day_of_proof(claim: JudgedItem) -> tuple[date, str, str] | None:
    """Return the day of a claim's newest proof, how to show that day, and how to renew the proof."""
    typed, ran = _newest_proof(claim), gate_day(claim.ruling.links)
    if claim.ruling.links and not ran:  # Results with no date are this run's.
        return None
    if ran and (typed is None or ran >= typed.day):
        return ran, str(ran), "Run its gate again: these results are from an old run."
    if typed and typed.entry.check == SIGN_OFF:
        return typed.day, str(typed.day), "Check it again, and renew the sign-off."
    if typed:
        return typed.day, _shown_day(typed), _RUN_AGAIN
    return None


def future_proof(scope: Scope) -> Findings:
    """Find the claims with evidence that is dated in the future."""
    for claim in scope.items():
        for entry in evidence_of(claim):
            if FUTURE in entry.flags:
                message = f"Its evidence is dated {entry.quote('date')}, which is yet to come, so it has no weight."
                yield about(claim, f"{message} Correct the date.", entry.fingerprint("date"))
                break


def changed_since_proof(scope: Scope) -> Findings:
    """Find the claims whose proof has lapsed, and say so if git could not tell that of typed proof."""
    for claim in scope.items():
        if own_lapses(claim):
            command = renewal(scope.report, claim)
            yield about(
                claim, joined(" ", claim.reason, claim.ruling.next_step, command and f"The command is: {command}")
            )
    citing = [
        claim for claim in scope.items() if claim.ruling.basis == "word" and any(map(cited_file, claim.ruling.results))
    ]
    if citing and Git(scope.project.root).ask("rev-parse", "--is-shallow-repository") == "true":
        problem = "This is a shallow clone, so git could not tell whether cited files changed."
        message = f"{problem} The proof of {plural(len(citing), 'claim')} stands on its word. Fetch the whole history."
        yield Finding(source=citing[0].source, place=Place(citing[0].place.file), message=message)


def evidence_missing(scope: Scope) -> Findings:
    """Find the evidence that cites a file, line or symbol which the repository lacks."""

    @cache
    def fault(citation: Citation) -> str:
        return _fault_in(scope.project.root / citation.path, citation)

    for claim in scope.items():
        by_source = {entry.private("source"): entry for entry in evidence_of(claim)}
        for source, entry in by_source.items():
            citation = citation_in(source)
            if citation and fault(citation):
                message = f"Its evidence cites {entry.quote('source')}, but {fault(citation)}. Correct the source."
                yield about(claim, message, entry.fingerprint("source"))


def unknown_evidence_kind(scope: Scope) -> Findings:
    """Find the claims and groups with evidence of a kind that is in no legend."""
    for claim in scope.items():
        for kind, message in _unknown_kinds(claim):
            yield about(claim, message, kind)
    for group, facts in scope.described_groups():
        for kind, message in _unknown_kinds(facts):
            yield about_group(group, message, kind)


def _unknown_kinds(subject: Subject) -> Iterator[tuple[str, str]]:
    remedy = "Correct the word, or list it in `evidence_kinds`."
    for kind in dict.fromkeys(entry.word for entry in subject.results if UNKNOWN_KIND in entry.flags):
        yield kind, f"Evidence of the kind {quoted(kind)} has no weight. {remedy}"


def _is_on_its_own_word(claim: JudgedItem) -> bool:
    return claim.ruling.basis == "word" and bool(claim.ruling.results)


def _newest_proof(claim: JudgedItem) -> _Dated | None:
    dated = [_Dated(day, proof) for proof in claim.ruling.results if (day := date_of(proof) or proof.own_day)]
    return max(dated, key=lambda each: each.day, default=None)


def _shown_day(dated: _Dated) -> str:
    if dated.entry.is_hidden("date"):
        return HIDDEN
    return str(dated.day)


def _fault_in(path: Path, citation: Citation) -> str:
    try:
        if path.is_dir():
            return ""
        content = path.read_bytes()
    except OSError:
        return "there is no such file"
    if citation.line and citation.line > len(content.splitlines()):
        return "the file has no such line"
    without_parameters = re.split(r"[\[(]", citation.symbol)[0]
    for name in re.findall(r"\w+", without_parameters):
        if not re.search(rb"(?<!\w)%s(?!\w)" % re.escape(name.encode()), content):
            return "the file has no such symbol"
    return ""


# fmt: off
RULES = (
    Rule("future-proof", "error", 260, future_proof,
         "Evidence is dated in the future, and so has no weight.", "clock"),
    Rule("undated-proof", "warning", 510, undated_proof,
         "A claim is verified by undated evidence alone."),
    Rule("unknown-evidence-kind", "warning", 560, unknown_evidence_kind,
         "Evidence is of an unknown kind, and so has no weight."),
    Rule("stale-proof", "warning", 800, stale_proof,
         "The newest proof of a verified claim is older than max_proof_age.", "clock"),
    Rule("changed-since-proof", "warning", 810, changed_since_proof,
         "Proof has lapsed: the claim, its tests, or a file that it covers or cites has changed.", "git"),
    Rule("evidence-missing", "off", 910, evidence_missing,
         "Evidence cites a file, line or symbol that is not in the repository.", "files"),
)
# fmt: on
