"""The skip of a whole file or class has no pass of its own. It yields to the tests in it, from any run or record."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from proofsite.kinds.catalog import kind_named
from proofsite.model.digests import digest
from proofsite.model.facts import Recorded
from proofsite.model.report import JudgedItem, Source


class WholeSkips:
    """Holds the skips of a link against its other tests."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self._kinds = {source.name: kind_named(source.kind) for source in sources}

    def without_answered(self, items: Sequence[JudgedItem], records: Sequence[Recorded] = ()) -> list[JudgedItem]:
        """Return a link's items without the skips of wholes whose tests passed in a run, or are on its records."""
        on_record = _homes_on(records)
        kept = []
        for item in items:
            kind = self._kinds[item.source]
            whole = kind.stands_for(item) if item.verdict == "unverified" and not item.is_bad_news else ""
            if not whole:
                kept.append(item)
                continue
            has_passed = any(other.verdict == "verified" and kind.lies_in(other, whole) for other in items)
            if not has_passed and digest(whole) not in on_record:
                kept.append(item)
        return kept

    def answered_on(self, records: Sequence[Recorded], items: Iterable[JudgedItem]) -> Sequence[Recorded]:
        """Return a link's records without the skips that its items, or its other records, answer."""
        if not any(record.wholes for record in records):
            return records
        answered = _homes_on(records) | self.around_passes(items)
        return [replace(record, skipped=record.skipped - record.skips_of(answered)) for record in records]

    def around_passes(self, items: Iterable[JudgedItem]) -> set[str]:
        """Return the digest of each class, module and package in which one of some tests passed."""
        passed = [item for item in items if item.verdict == "verified"]
        around: set[str] = set()
        for home in {home for item in passed for home in self._kinds[item.source].homes_of(item)}:
            parts = home.split(".")
            around.update(digest(".".join(parts[:end])) for end in range(1, len(parts) + 1))
        return around


def _homes_on(records: Iterable[Recorded]) -> set[str]:
    # A record has no packages: it would not lapse when one gains a file.
    return {home for record in records for home in record.homes}
