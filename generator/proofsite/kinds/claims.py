"""What the proof of a claim comes to, in any kind whose items are claims."""

from collections.abc import Sequence

from proofsite.model.claims import Basis, record_command
from proofsite.model.facts import SIGN_OFF, Item, Link, Recorded, Result
from proofsite.model.lapses import Lapse
from proofsite.model.report import JudgedItem, Report


def sign_off_of(claim: Item) -> Recorded | None:
    """Return a claim's sign-off, if it has one."""
    for record in claim.records:
        if record.check == SIGN_OFF:
            return record
    return None


def records_of_runs(claim: Item) -> list[Recorded]:
    """Return a claim's records but for its sign-off."""
    return [record for record in claim.records if record.check != SIGN_OFF]


def records_of_former_links(claim: Item) -> list[Recorded]:
    """Return the records of tests that a claim named once, and names no longer or in other words."""
    of_runs = records_of_runs(claim)
    if not of_runs:
        return []
    keys = {link.key for link in claim.links_of("verified-by")}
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


def renewal(report: Report, claim: JudgedItem) -> str:
    """Return the command that renews a claim's lapsed record, or nothing if no record of it has lapsed."""
    if not claim.ruling.lapses:
        return ""
    is_sign_off = sign_off_of(claim) in claim.ruling.results
    if not is_sign_off and not (claim.ruling.links and records_of_runs(claim)):
        return ""
    options = []
    kind = report.by_name[claim.source].kind
    namesakes = [other for other in report.by_id[claim.id] if report.by_name[other.source].kind == kind]
    if any(other.source != claim.source for other in namesakes):
        options += ["--source", claim.source]
    if sum(other.source == claim.source for other in namesakes) > 1:
        options += ["--group", claim.group]
    if is_sign_off:
        options += ["--by", "NAME", "--note", "TEXT"]
    return record_command(claim.id, *options)
