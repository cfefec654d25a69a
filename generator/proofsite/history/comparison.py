"""What changed between two reports."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from proofsite.history.claims import Gates, edited_parts
from proofsite.history.losses import Loss, loss, shortcut
from proofsite.history.matching import Pair, match
from proofsite.history.records import added_records
from proofsite.kinds.catalog import kind_named
from proofsite.model.facts import Key
from proofsite.model.problems import quoted
from proofsite.model.published import Published, PublishedFinding, PublishedItem, PublishedSource

# An earlier finding of these never stands for one of today: each is about this very change, run or day.
_ALWAYS_NEW = ("weakened", "unproven-removed", "broken-run", "waiver-expired")


class Change(NamedTuple):
    """An item that differs between two reports. With no `old` it was added, and with no `new` removed."""

    old: PublishedItem | None
    new: PublishedItem | None
    loss: Loss | None = None

    @property
    def item(self) -> PublishedItem:
        """The item as it last stood."""
        item = self.new or self.old
        assert item
        return item


@dataclass(frozen=True)
class Comparison:
    """Two reports, side by side. It only compares, and changes no verdict."""

    old: Published
    new: Published

    @cached_property
    def pairs(self) -> list[Pair]:
        """Each item that the old report has or remembers, with what it is now."""
        return match(self.old, self.new)

    @cached_property
    def absent_sources(self) -> set[str]:
        """The optional sources that the new report has no results for, not even carried ones."""
        return {source.name for source in self.new.sources if not source.has_results}

    @cached_property
    def idle_sources(self) -> set[str]:
        """The optional sources that did not run for the new report."""
        return {source.name for source in self.new.sources if not source.present}

    @cached_property
    def changes(self) -> list[Change]:
        """Every item that changed or went, and then those that are new."""
        changes = []
        known = set()
        for old, new, was_removed in self.pairs:
            if was_removed or old.source in self.absent_sources:
                continue
            if new:
                known.add(new.identity)
            if new is None or _differs(old, new):
                changes.append(Change(old, new, self._loss(old, new)))
        added = [Change(None, item) for item in self.new.items if item.identity not in known]
        return changes + added

    @cached_property
    def changed_claims(self) -> list[Change]:
        """Each claim that stands as before, but whose words, links or proof differ. History has no step for it."""
        changes = []
        for old, new, was_removed in self.pairs:
            if new and new.claim and not was_removed and not _differs(old, new):
                change = Change(old, new, self._loss(old, new))
                has_other_proof = old.lapse != new.lapse or old.basis not in (None, new.basis)
                if change.loss or has_other_proof or added_records(old, new) or self.edits(change):
                    changes.append(change)
        return changes

    def edits(self, change: Change) -> list[str]:
        """Return the names of the parts of a claim that were reworded or rewired."""
        if change.old is None or change.new is None or not change.new.claim:
            return []
        return edited_parts(change.old, change.new, kind_named(self._new_sources[change.new.source].kind))

    @cached_property
    def silenced_failures(self) -> list[PublishedItem]:
        """The failed items of each source that is absent since its `path` or `optional` was changed."""
        before = {source.name: source.settings for source in self.old.sources}
        changed = {name for name in self.idle_sources if before.get(name) not in (None, "", self._settings(name))}
        items = [old for old, _, was_removed in self.pairs if old.source in changed and not was_removed]
        return [item for item in items if item.verdict == "failed"]

    @cached_property
    def shortcuts(self) -> list[tuple[PublishedItem, str]]:
        """Each item with no proof that left the count or lost what held it back, with what happened to it."""
        origins = Counter(pair.new.identity for pair in self.pairs if pair.new and not pair.was_removed)
        found = {}
        for change in self.changes:
            is_merged = origins[change.item.identity] > 1
            if change.old and (sentence := shortcut(change.old, change.new, is_merged)):
                found[change.item.identity] = change.item, sentence
        return list(found.values())

    def is_new(self, finding: PublishedFinding) -> bool:
        """Tell whether the old report lacked a finding, had it with a smaller excess, or had it only by a waiver."""
        earlier = self._earlier_findings.get((finding.rule, finding.identity, finding.subject))
        is_carried = finding.rule == "broken-run" and finding.source in self.idle_sources
        if earlier is None or (finding.rule in _ALWAYS_NEW and not is_carried):
            return True
        has_lost_its_waiver = earlier.waiver_until is not None and not finding.waived
        return has_lost_its_waiver or finding.excess > earlier.excess

    def _settings(self, source: str) -> str:
        return self._new_sources[source].settings

    def _loss(self, old: PublishedItem, new: PublishedItem | None) -> Loss | None:
        if new is not None and self._hides_behind_another(old, new):
            return Loss(f"Its failure as {quoted(old.id)} vanished: that id was renamed to one that had not failed.")
        if new is None and self._runs_again(old):
            return None
        if new is not None and self._lost_only_an_absent_source(old, new):
            return None
        return loss(old, new) or self._gates.loss(old, new)

    @cached_property
    def _gates(self) -> Gates:
        return Gates(self.old, self.new, self.absent_sources)

    def _hides_behind_another(self, old: PublishedItem, new: PublishedItem) -> bool:
        """Tell whether a failed item was renamed to one whose verdict is that of another item."""
        return old.verdict == "failed" and new.verdict != "failed" and new.identity in self._that_had_not_failed

    @cached_property
    def _that_had_not_failed(self) -> set[Key]:
        """The items of the new report that one of the old report stands behind which had not failed."""
        pairs = [pair for pair in self.pairs if pair.old.verdict != "failed" and not pair.was_removed]
        return {pair.new.identity for pair in pairs if pair.new}

    def _lost_only_an_absent_source(self, old: PublishedItem, new: PublishedItem) -> bool:
        """Tell whether an item claims what it did, and only lacks the optional source that proved it."""
        if self.absent_sources.isdisjoint(old.rests_on) or old.status != new.status:
            return False
        if {old.verdict, new.verdict} & {"failed", "excluded"}:
            return False
        claim_fields = kind_named(self._new_sources[new.source].kind).claim_fields
        return all(old.fields.get(name) == new.fields.get(name) for name in claim_fields)

    def _runs_again(self, old: PublishedItem) -> bool:
        """Tell whether an item stood for a whole group that could not be run, and something in that now passes."""
        return bool(old.stands_for) and (old.source, old.stands_for) in self._wholes_with_passes

    @cached_property
    def _wholes_with_passes(self) -> set[tuple[str, str]]:
        """Each group with a pass and all that it lies in, such as `a` for `a.b`, with their source."""
        wholes: set[tuple[str, str]] = set()
        for source in self.new.sources:
            for group in source.groups:
                if group.verdicts.verified:
                    wholes.update((source.name, name) for name in accumulate(group.name.split("."), "{}.{}".format))
        return wholes

    @cached_property
    def _new_sources(self) -> dict[str, PublishedSource]:
        return {source.name: source for source in self.new.sources}

    @cached_property
    def _earlier_findings(self) -> dict[tuple[str, Key, str], PublishedFinding]:
        """Each earlier finding, under the identity that its item has now."""
        now = {old.identity: new.identity for old, new, _ in self.pairs if new}
        findings = list(self.old.findings)
        if self.old.history:
            findings += self.old.history.dormant_findings
        earlier = {}
        for finding in findings:
            identity = now.get(finding.identity, finding.identity)
            earlier[finding.rule, identity, finding.subject] = finding
        return earlier


def changed_environments(old: PublishedItem, new: PublishedItem) -> list[str]:
    """Return the environments in which an item stands otherwise than before. Merely getting names is no change."""
    if not old.environments or old.environments == new.environments:
        return []
    names = sorted(old.environments | new.environments)
    return [name for name in names if old.environments.get(name) != new.environments.get(name)]


def _differs(old: PublishedItem, new: PublishedItem) -> bool:
    return (
        old.verdict != new.verdict
        or old.rung != new.rung
        or old.status.casefold() != new.status.casefold()
        or old.identity != new.identity
        or (old.layers != new.layers and _layer_words(old) != _layer_words(new))
        or bool(changed_environments(old, new))
    )


def _layer_words(item: PublishedItem) -> list[tuple[str, str, str]]:
    return sorted((layer.name, layer.word.casefold(), layer.verdict) for layer in item.layers)
