"""The page of one id."""

from functools import partial
from typing import NamedTuple

from proofsite.kinds.dependencies import task_named, tasks_needed
from proofsite.model.details import LEDGER_LADDER, PLAN_LADDER, Case, Event, Fields, Scene, Task
from proofsite.model.report import Group, Item, Source
from proofsite.pages import timeline
from proofsite.pages.figures import tier_label
from proofsite.pages.page import Context, Page
from proofsite.pages.widgets import Pen

MOST_CASES = 50


class Rung(NamedTuple):
    label: str
    # `below` the item's own rung, `here`, or `above` it.
    place: str
    claimed: bool


def item_page(source: Source, group: Group, item: Item) -> Page:
    template = "pages/task.md" if source.kind == "plan" else "pages/item.md"
    return Page(item.page, item.id, template, partial(_context, source, group, item))


def _context(source: Source, group: Group, item: Item, pen: Pen) -> Context:
    edition, detail = pen.edition, item.detail
    context: Context = {
        "item": item,
        "source": source,
        "crumbs": pen.crumbs((source.name, source.page), (group.label, group.page)),
        "provisional": source.provisional
        and isinstance(detail, Task)
        and bool(detail.gates)
        and detail.state in ("done", "in-progress"),
        "ladder": _ladder(item),
        "fields": _fields(item),
        "layers": detail.layers if isinstance(detail, Scene) else (),
        "runs": detail.runs if isinstance(detail, Case) else (),
        "resting": _tasks_resting_on(pen, item) if isinstance(detail, Case) else (),
        # Without a waiver, `failed` would only repeat the verdict.
        "findings": [each for each in edition.findings.get(item.key, ()) if each.rule != "failed" or each.waiver],
        "files": pen.files((item.place.file, *item.other_files), item.source),
        "mentions": _mentions(pen, item),
        "past": timeline.past_of(edition, item.key),
    }
    if isinstance(detail, Task):
        context |= {
            "task": detail,
            "gate_says_more": detail.gate.strip("`") not in ("", *(gate.name for gate in detail.gates)),
            "tier": tier_label(detail.tier),
            "tests": edition.report.by_key,
            "most_cases": MOST_CASES,
            "needs": tasks_needed(edition.report, item),
            "other_needs": ", ".join(
                name for name in detail.dependencies if not task_named(edition.report, item, name)
            ),
            "needed_by": edition.tasks_needing.get(item.key, []),
        }
    return context


def _ladder(item: Item) -> list[Rung]:
    if not item.rung or item.verdict in ("failed", "excluded", "unsupported"):
        return []
    ladder = LEDGER_LADDER if isinstance(item.detail, Event) else PLAN_LADDER
    height, claimed = list(ladder).index(item.rung), item.status.removesuffix("_drop")
    return [
        Rung(label, "below" if index < height else "here" if index == height else "above", rung == claimed != item.rung)
        for index, (rung, label) in enumerate(ladder.items())
    ]


def _fields(item: Item) -> Fields:
    own = item.detail.values if isinstance(item.detail, Event | Case) else {}
    fields = {name: value for name, value in own.items() if value}
    for name, value in item.fields.items():
        # A `key=value` pair from the notes goes by its key alone, unless a column has that name.
        short = name.removeprefix("notes.")
        fields[name if short != name and (short in own or short in item.fields) else short] = value
    return fields


def _tasks_resting_on(pen: Pen, item: Item) -> list[Item]:
    gates = pen.edition.gates_of_case.get(item.key, ())
    if len(gates) == 1:
        return pen.edition.tasks_of_gate[gates[0]]
    return list({task.key: task for gate in gates for task in pen.edition.tasks_of_gate[gate]}.values())


def _mentions(pen: Pen, item: Item) -> list[tuple[str, str]]:
    urls = pen.edition.site.doc_urls if pen.edition.site else {}
    return [(each.title, urls[each.page]) for each in pen.edition.mentioned_in.get(item.id, ()) if each.page in urls]
