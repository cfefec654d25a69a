"""What the records and the sign-off of a claim come to."""

from collections.abc import Sequence

from proofsite.model.claims import CHECKED_BY_A_PERSON, Basis, record_command
from proofsite.model.facts import SIGN_OFF, Item, Link, Recorded, Result
from proofsite.model.lapses import Lapse
from proofsite.model.report import JudgedItem, Report


def sign_off_of(claim: Item) -> Recorded | None:
    """Return a claim's sign-off, if it has one."""
    for record in claim.records:
        if record.check == SIGN_OFF:
            return record
    return None


def takes_a_sign_off(claim: Item) -> bool:
    """Tell whether a person's sign-off proves a claim."""
    return claim.private("verification").casefold() in CHECKED_BY_A_PERSON


def sign_off_that_counts(claim: Item) -> Recorded | None:
    """Return a claim's sign-off if that is proof, or was until it lapsed."""
    sign_off = sign_off_of(claim)
    if sign_off and sign_off.outcome == "verified" and takes_a_sign_off(claim):
        return sign_off
    return None


def records_of_runs(claim: Item) -> list[Recorded]:
    """Return a claim's records but for its sign-off."""
    return [record for record in claim.records if record.check != SIGN_OFF]


def records_of_former_links(claim: Item) -> list[Recorded]:
    """Return the records of tests that a claim named once, and names no longer or in other words."""
    of_runs = records_of_runs(claim)
    if not of_runs:
        return []
    keys = {link.record_key for link in claim.links_of("verified-by")}
    return [record for record in of_runs if record.link_key not in keys]


def basis_of(links: Sequence[Link]) -> Basis:
    """Return what the passes of some links rest on: an earlier run, if any one of them needs that."""
    if earlier_origins(links):
        return "record"
    return "run"


def earlier_origins(links: Sequence[Link]) -> list[Result]:
    """Return one result of each record and each earlier run that some links rest on."""
    origins: list[Result] = []
    for link in links:
        origins += [result for result in link.targets.origins if result.run.is_earlier]
    return origins


def lapses_of_tests(claim: Item) -> list[Lapse]:
    """Return why the passes that a claim needs no longer apply."""
    lapses = [record.lapse for record in records_of_former_links(claim) if record.lapse and record.passed]
    for link in claim.links_of("verified-by"):
        lapses += link.targets.lapses
    return lapses


def own_lapses(claim: JudgedItem) -> list[Lapse]:
    """Return why a claim's own proof no longer applies, and not that of its children."""
    return [lapse for lapse in claim.ruling.lapses if lapse.changes[0].part != "child"]


def renewal(report: Report, claim: JudgedItem) -> str:
    """Return the command that renews a claim's lapsed record, or nothing if no record of it has lapsed."""
    if not own_lapses(claim):
        return ""
    is_sign_off = sign_off_of(claim) in claim.ruling.results
    if not is_sign_off and not (claim.ruling.links and records_of_runs(claim)):
        return ""
    options = []
    namesakes = [other for other in report.by_id[claim.id] if report.by_name[other.source].has_claims]
    if any(other.source != claim.source for other in namesakes):
        options += ["--source", claim.source]
    if sum(other.source == claim.source for other in namesakes) > 1:
        options += ["--group", claim.group]
    if is_sign_off:
        options += ["--by", "NAME", "--note", "TEXT"]
    return record_command(claim.id, *options)
