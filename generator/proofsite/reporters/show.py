"""One id, for a terminal."""

from collections.abc import Iterator

from proofsite.model import addresses
from proofsite.model.details import Case, Scene, Task
from proofsite.model.report import Item, Report
from proofsite.model.wording import log_line


def describe(report: Report, item: Item, site_url: str) -> str:
    rows = [(label, value) for label, value in _rows(report, item, site_url) if value]
    lines = [f"{item.id}: {item.verdict}", *(f"  {label + ':':<11} {value}" for label, value in rows)]
    return "".join(f"{log_line(line)}\n" for line in lines)


def _rows(report: Report, item: Item, site_url: str) -> Iterator[tuple[str, str]]:
    yield from [("In", f"{item.source}/{item.group}"), ("Title", item.title), ("Claimed", item.claim)]
    yield from [("Reason", item.reason), ("To raise", item.next_step), ("Notes", item.notes)]
    match item.detail:
        case Task() as task:
            yield "Gate", task.gate
            for gate in task.gates:
                counts = f"{gate.passed} passed, {gate.failed} failed, {gate.skipped} skipped"
                yield "Test", f"{gate.name}: {counts if gate.cases else 'no result in this run'}"
            for entry in task.evidence:
                yield (
                    "Evidence",
                    " · ".join(filter(None, [entry.kind, str(entry.date or "undated"), entry.source, entry.note])),
                )
        case Scene() as scene:
            yield from (
                ("Layer", f"{each.label}: {each.word or 'no result'} ({each.verdict})") for each in scene.layers
            )
        case Case() as case:
            yield from (("Run", f"{run.outcome} {run.message}".strip()) for run in case.runs)
        case _:
            yield from (
                ("Field", f"{name}: {value}") for name, value in item.values.items() if name not in ("title", "notes")
            )
    yield from (("Finding", f"{each.rule}: {each.message}") for each in report.findings if each.key == item.key)
    yield "Data", str(item.place)
    yield "Address", (site_url.rstrip("/") + "/").lstrip("/") + addresses.url_of(item.page)
