"""One id, for a terminal."""

from proofsite.kinds.catalog import kind_named
from proofsite.kinds.claims.records import renewal
from proofsite.kinds.view import Pairs
from proofsite.model import addresses
from proofsite.model.environments import outcome_word
from proofsite.model.problems import Place, choose_from, quoted, refusal
from proofsite.model.report import JudgedItem, Report
from proofsite.model.wording import joined, listed, log_line


def find_item(report: Report, name: str, source: str, group: str) -> JudgedItem:
    """Return the item that `show` was asked for, or refuse with a hint at what was meant."""
    if item := report.find(Place("show"), name, source, group):
        return item
    problem = f"there is no id {quoted(name)}"
    if source or group:
        problem += " there"
    if homes := [f"{item.source}/{item.group}" for item in report.by_id.get(name, ())]:
        raise refusal("show", problem, f"it stands in {', '.join(homes)}")
    raise refusal("show", problem, choose_from(name, report.by_id))


def describe(report: Report, item: JudgedItem, site_url: str) -> str:
    """Return an item's verdict, reason, proof, findings and address."""
    lines = [f"{item.id}: {item.verdict}"]
    for label, value in _rows(report, item, site_url):
        if value:
            lines.append(f"  {label + ':':<11} {value}")
    return "".join(f"{log_line(line)}\n" for line in lines)


def _rows(report: Report, item: JudgedItem, site_url: str) -> Pairs:
    source = report.by_name[item.source]
    view = kind_named(source.kind).view(report, source)
    yield "In", f"{item.source}/{item.group}"
    yield "Title", item.title
    yield "Claimed", item.ruling.claim
    if basis := item.ruling.basis:
        yield "Basis", f"{basis} ({view.basis_label(item)})"
    yield "Reason", item.reason
    for aside in view.asides(item):
        yield aside.label, joined(" ", aside.text, listed([other.id for other in aside.items]))
    yield "To raise", item.ruling.next_step
    yield "To renew", renewal(report, item)
    if source.presence == "carried":
        yield "Carried", "This source has no results in this run, so these are its last."
    yield "Notes", item.notes
    yield from view.terminal_rows(item)
    outcomes = [f"{each.environment} {outcome_word(each.verdict)}" for each in item.standings]
    yield "Where", ", ".join([*outcomes, *[f"{name} has no result" for name in view.missing_environments(item)]])
    yield "Linked to", listed([claim.id for claim in view.resting_on(item)], 20)
    for finding in report.findings:
        if finding.key == item.key:
            yield "Finding", f"{finding.rule}: {finding.message}"
    yield "Data", str(item.place)
    yield "Address", joined("/", site_url.strip("/"), addresses.url_of(item.page))
