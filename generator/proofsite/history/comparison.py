"""What changed between two reports."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from proofsite.history.losses import loss
from proofsite.history.matching import Pair, match
from proofsite.model.details import Key
from proofsite.model.published import Published, PublishedFinding, PublishedItem


class Change(NamedTuple):
    old: PublishedItem | None
    new: PublishedItem | None
    loss: str = ""

    @property
    def item(self) -> PublishedItem:
        item = self.new or self.old
        assert item
        return item


@dataclass(frozen=True)
class Comparison:
    old: Published
    new: Published

    @cached_property
    def pairs(self) -> list[Pair]:
        return match(self.old, self.new)

    @cached_property
    def absent_sources(self) -> set[str]:
        return {source.name for source in self.new.sources if not source.present}

    @cached_property
    def changes(self) -> list[Change]:
        changes, known = [], set()
        for old, new, was_removed in self.pairs:
            if was_removed or old.source in self.absent_sources:
                continue
            if new:
                known.add(new.identity)
            if not new or differs(old, new):
                excused = self._lost_only_a_suite(old, new) if new else self._runs_again(old)
                changes.append(Change(old, new, "" if excused else loss(old, new)))
        return changes + [Change(None, item) for item in self.new.items if item.identity not in known]

    def _lost_only_a_suite(self, old: PublishedItem, new: PublishedItem) -> bool:
        """A task is not weaker merely because the optional suite that proves it did not run."""
        claims = [(each.status, each.fields.get("evidence"), each.fields.get("test_names")) for each in (old, new)]
        is_plain = not {old.verdict, new.verdict} & {"failed", "excluded"}
        return is_plain and claims[0] == claims[1] and not self.absent_sources.isdisjoint(old.rests_on)

    def _runs_again(self, old: PublishedItem) -> bool:
        """The error of a module that could not be imported goes away once tests in it pass."""
        scope = f"{old.stands_for}."
        return bool(old.stands_for) and any(f"{group}.".startswith(scope) for group in self._passing[old.source])

    @cached_property
    def _passing(self) -> defaultdict[str, list[str]]:
        groups = {
            each.name: [group.name for group in each.groups if group.verdicts.verified] for each in self.new.sources
        }
        return defaultdict(list, groups)

    @cached_property
    def _earlier_findings(self) -> dict[tuple[str, Key, str], int]:
        now = {old.identity: new.identity for old, new, _ in self.pairs if new}
        remembered = self.old.history.dormant_findings if self.old.history else ()
        return {
            (finding.rule, now.get(_identity(finding), _identity(finding)), finding.subject): finding.excess
            for finding in (*self.old.findings, *remembered)
        }

    def is_new(self, finding: PublishedFinding) -> bool:
        """`weakened` is about this very change, so an earlier one never stands for it."""
        earlier = self._earlier_findings.get((finding.rule, _identity(finding), finding.subject))
        return earlier is None or finding.excess > earlier or finding.rule == "weakened"


def _identity(finding: PublishedFinding) -> Key:
    return finding.source, finding.group.casefold(), finding.id


def differs(old: PublishedItem, new: PublishedItem) -> bool:
    return (
        old.verdict != new.verdict
        or old.rung != new.rung
        or old.status.casefold() != new.status.casefold()
        or old.identity != new.identity
        or (old.layers != new.layers and _layer_words(old) != _layer_words(new))
    )


def _layer_words(item: PublishedItem) -> list[tuple[str, str, str]]:
    return sorted((layer.name, layer.word.casefold(), layer.verdict) for layer in item.layers)
