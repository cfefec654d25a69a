"""A gate that was red stays red while the optional suite that failed it does not run."""

from msgspec.structs import replace

from proofsite.kinds.tasks import rule_on
from proofsite.model.details import Task
from proofsite.model.published import Published, PublishedItem
from proofsite.model.report import Item, Report, Source
from proofsite.model.verdicts import Tally

_REASON = "Its gate was red when its optional suite last ran, and that suite has not run since."


def hold_failures(report: Report, previous: Published) -> Report:
    """Without this, the task's proof on record would turn it green on every run that leaves the suite out."""
    absent = {source.name for source in report.sources if source.presence == "absent"}
    red = {(old.source, old.id): old for old in previous.items if old.broken and absent.intersection(old.rests_on)}
    if not red:
        return report
    return replace(report, sources=tuple(_source(source, red) for source in report.sources))


def _source(source: Source, red: dict[tuple[str, str], PublishedItem]) -> Source:
    items = {item.key: _item(item, red.get((item.source, item.id))) for item in source.items}
    groups = []
    for group in source.groups:
        members = tuple(items[item.key] for item in group.items)
        groups.append(replace(group, items=members, tally=Tally.of(item.verdict for item in members)))
    tally = Tally.of(item.verdict for item in items.values())
    return replace(source, items=tuple(items.values()), groups=tuple(groups), tally=tally)


def _item(item: Item, old: PublishedItem | None) -> Item:
    if old is None or not isinstance(item.detail, Task):
        return item
    gates = tuple(
        replace(gate, failed=1, sources=old.rests_on) if gate.key in old.broken else gate for gate in item.detail.gates
    )
    task = replace(item.detail, gates=gates)
    ruling = rule_on(task)
    if ruling.verdict != "failed":
        return item
    return replace(item, detail=task, verdict="failed", reason=_REASON, next_step=ruling.next_step, rung=ruling.rung)
