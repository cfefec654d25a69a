"""The figures of a source or a group: headline, tiers, layers and status words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from proofsite.model.details import LAYER_LABELS, LEVELS, TIERS, Scene, Task
from proofsite.model.report import Group, Item, Source
from proofsite.model.verdicts import Tally
from proofsite.pages.renderer import grouped

NOUNS = {"ledger": "id", "plan": "task", "validation": "item", "tests": "test"}
GROUP_NOUNS = {"ledger": "domain", "plan": "subsystem", "validation": "group", "tests": "suite"}


class LayerCount(NamedTuple):
    name: str
    label: str
    tally: Tally
    decisive: bool


@dataclass(frozen=True)
class Figures:
    source: Source
    items: Sequence[Item]
    # The explorer's filters that give exactly these items.
    view: dict[str, str]

    @classmethod
    def of(cls, source: Source, group: Group | None = None) -> "Figures":
        view = {"source": source.name} | ({"group": group.name} if group else {})
        return cls(source, group.items if group else source.items, view)

    @property
    def noun(self) -> str:
        return NOUNS[self.source.kind] if self.source.native or self.source.kind != "ledger" else "item"

    @cached_property
    def tally(self) -> Tally:
        return Tally.of(item.verdict for item in self.items)

    @cached_property
    def _tasks(self) -> list[tuple[Item, Task]]:
        return [(item, item.detail) for item in self.items if isinstance(item.detail, Task)]

    @cached_property
    def done(self) -> int:
        return sum(task.state == "done" for _, task in self._tasks)

    @property
    def next_task(self) -> Item | None:
        return next((item for item, task in self._tasks if task.state in ("open", "in-progress")), None)

    @property
    def proofs(self) -> list[tuple[str, int]]:
        """How many verified tasks rest on each kind of proof."""
        counts = Counter(proof_of(item) for item, _ in self._tasks if item.verdict == "verified")
        return [(kind, counts[kind]) for kind in ("runtime", "hermetic", "other") if counts[kind] or kind != "other"]

    @property
    def without_dark(self) -> "Figures | None":
        dark = {group.name for group in self.source.groups if group.system and group.system.dark}
        if not dark or "group" in self.view:
            return None
        return Figures(self.source, [item for item in self.items if item.group not in dark], self.view | {"dark": "no"})

    @property
    def tiers(self) -> list[tuple[str, "Figures"]]:
        tiers = grouped((task.tier, item) for item, task in self._tasks)
        order = [tier for tier in (*TIERS, *sorted(tiers.keys() - TIERS.keys())) if tier and tier in tiers]
        return [(tier_label(tier), Figures(self.source, tiers[tier], self.view | {"tier": tier})) for tier in order]

    @cached_property
    def layers(self) -> list[LayerCount]:
        scenes = [item.detail.layers for item in self.items if isinstance(item.detail, Scene)]
        return [
            LayerCount(
                name,
                LAYER_LABELS.get(name, name),
                Tally.of(layers[index].verdict for layers in scenes),
                name == self.source.decisive,
            )
            for index, name in enumerate(self.source.layers)
        ]

    @property
    def statuses(self) -> list[tuple[str, int]]:
        """Items by their own word. A native ledger lists every level, in its fixed order."""
        counts = Counter(item.status.casefold() for item in self.items)
        if self.source.kind == "ledger" and self.source.native:
            return [(level, counts[level]) for level in LEVELS]
        return [(word, counts[word.casefold()]) for word in self.source.statuses if counts[word.casefold()]]


def proof_of(item: Item) -> str:
    """`other` is a team's own word for proof, which says nothing of where it ran."""
    task = item.detail
    if item.rung == "runtime" or not isinstance(task, Task):
        return item.rung
    return "hermetic" if task.gates_green or any(each.kind == "hermetic-green" for each in task.proofs) else "other"


def tier_label(tier: str) -> str:
    return f"{tier} ({TIERS[tier]})" if tier in TIERS else tier


def summary_line(source: Source) -> str:
    """One line of plain text for a whole source. Its status words count rows, before repeats merge."""
    if source.presence != "present":
        return "no results in this run"
    figures = Figures.of(source)
    if source.kind == "validation":
        return ", ".join(f"{layer.label} {layer.tally.verified} of {layer.tally.counted}" for layer in figures.layers)
    verified = f"{source.tally.verified} of {source.tally.counted} verified"
    if source.kind == "plan":
        return f"{verified}, {figures.done} declared done"
    repeats = "before repeats merge: " * (sum(source.statuses.values()) != len(source.items))
    return f"{verified}; {repeats}{status_line(source)}" if source.statuses else verified


def status_line(source: Source) -> str:
    words = list(source.statuses.items())
    between = ", " if any(" " in word for word, _ in words) else " "
    return between.join(f"{word or '(empty)'}={count}" for word, count in words[:12]) + " …" * (len(words) > 12)
