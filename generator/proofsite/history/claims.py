"""How a claim differs between two reports in what it says, and in the tests that it names."""

from collections.abc import Collection
from functools import cache, cached_property
from typing import NamedTuple

from proofsite.files.tree import name_key
from proofsite.history.losses import Loss
from proofsite.kinds.kind import Kind
from proofsite.model import tags
from proofsite.model.claims import name_of_test
from proofsite.model.digests import digest
from proofsite.model.published import Published, PublishedItem, PublishedRecord
from proofsite.model.wording import plural

# Stands for the part that changed, where the reports do not show which.
HIDDEN_PART = "hidden field"


def edited_parts(old: PublishedItem, new: PublishedItem, kind: Kind) -> list[str]:
    """Return the names of the parts of a claim that differ. A field that was only hidden or shown does not."""
    edited = []
    if old.claim != new.claim:
        edited = [name for name in kind.vouched_fields if value_of(old, name) != value_of(new, name)]
        # A report of the first release has no hash to go by.
        if old.claim and not edited:
            edited = [HIDDEN_PART]
    return edited + [name for name in kind.reviewed_fields if _lines_of(old, name) != _lines_of(new, name)]


def value_of(item: PublishedItem, part: str) -> str:
    """Return a part of a claim as a report shows it, however its key is spelt."""
    values = [value for name, value in item.fields.items() if name_key(name.partition(".")[0]) == name_key(part)]
    return "\n".join(values)


class _Gate(NamedTuple):
    """The keys of a claim's links, and its records."""

    keys: tuple[str, ...]
    records: tuple[PublishedRecord, ...]

    def tests(self, keys: Collection[str], report: Published) -> set[str]:
        """Return the tests that some of its links have, in a run or on record."""
        lists = [report.gates.get(key, "") for key in keys]
        # The records of tagged tests have a key of their own, and count for the gate as a whole.
        checks = (*keys, *tags.RECORD_KEYS) if keys == self.keys else keys
        lists += [f"{own.passed} {own.failed} {own.skipped}" for own in self.records if own.check in checks]
        return set(" ".join(lists).split())


class Gates:
    """The tests behind each claim, in an earlier report and a later one."""

    def __init__(self, old: Published, new: Published, absent_sources: Collection[str]) -> None:
        self._old = old
        self._new = new
        self._absent_sources = absent_sources
        # Thousands of claims may have the same gate.
        self._lost = cache(self._lost_between)

    def loss(self, old: PublishedItem, new: PublishedItem | None) -> Loss | None:
        """Return what a claim's gate lost, if its standing rests or rested on that gate."""
        if new is None or "excluded" in (old.verdict, new.verdict) or {old.verdict, new.verdict} == {"unverified"}:
            return None
        is_counted = new.verdict == "verified" and set(old.rests_on).isdisjoint(self._absent_sources)
        if lost := self._lost(_Gate(old.gate, old.records), _Gate(new.gate, new.records), is_counted):
            return Loss(f"Its gate lost {lost}.")
        return None

    def _lost_between(self, old_gate: _Gate, new_gate: _Gate, is_counted: bool) -> str:
        """Return what is gone. A name that was only respelt has the same tests, and a renamed test the same count."""
        old, new = old_gate.keys, new_gate.keys
        before, now = old_gate.tests(old, self._old), new_gate.tests(new, self._new)
        dropped = [key for key in old if key not in new]
        gone = old_gate.tests(dropped, self._old) - now
        if gone and not self._were_renamed(gone, now - before):
            return plural(len(gone), "test")
        if len(new) < len(old) and not all(old_gate.tests([key], self._old) for key in dropped):
            return f"{len(old) - len(new):,} of its {len(old):,} names"
        if unlinked := (before - now) & self._unproven_names:
            return plural(len(unlinked), "test")
        if is_counted and now and len(now) < len(before):
            return plural(len(before) - len(now), "test")
        return ""

    def _were_renamed(self, gone: set[str], added: set[str]) -> bool:
        """Tell whether some tests no longer exist, and the gate has as many that did not exist before."""
        return gone.isdisjoint(self._new_names) and len(added - self._old_names) >= len(gone)

    @cached_property
    def _old_names(self) -> set[str]:
        return _names_in(self._old)

    @cached_property
    def _unproven_names(self) -> set[str]:
        """The tests that there still are, and that have not passed."""
        items = [
            item for item in self._new.items if item.verdict not in ("verified", "excluded") and not item.stands_for
        ]
        return {digest(name_of_test(item.group, item.id)) for item in items}

    @cached_property
    def _new_names(self) -> set[str]:
        return _names_in(self._new)


def _names_in(report: Published) -> set[str]:
    return {digest(name_of_test(item.group, item.id)) for item in report.items}


def _lines_of(item: PublishedItem, part: str) -> list[str]:
    return sorted(value_of(item, part).splitlines())
