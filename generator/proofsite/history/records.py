"""How the records of a claim differ between two reports."""

from proofsite.model.grouping import grouped
from proofsite.model.published import PublishedItem, PublishedRecord


def added_records(old: PublishedItem, new: PublishedItem) -> list[PublishedRecord]:
    """Return the records and sign-offs that a claim did not have before."""
    before = {(record.check, record.environment, record.time, record.by) for record in old.records}
    added = [
        record for record in new.records if (record.check, record.environment, record.time, record.by) not in before
    ]
    if added:
        return added
    passes = _passes(old)
    return [record for record in new.records if set(record.passed.split()) - passes.get(record.environment, set())]


def lost_a_failure(old: PublishedItem, new: PublishedItem) -> bool:
    """Tell whether a failure left a claim's records, and no pass in its environment took its place."""
    by_environment = grouped(new.records, lambda record: record.environment)
    for record in old.records:
        if not record.failed and not record.failed_to_run:
            continue
        now = by_environment.get(record.environment, [])
        if set(record.failed.split()) - {key for own in now for key in (*own.passed.split(), *own.failed.split())}:
            return True
        # A module that could not be run has no pass of its own.
        if record.failed_to_run and not any(own.check for own in now):
            return True
    return False


def _passes(item: PublishedItem) -> dict[str, set[str]]:
    """Return what a claim has on record as passed, in each environment."""
    passes: dict[str, set[str]] = {}
    for record in item.records:
        passes.setdefault(record.environment, set()).update(record.passed.split())
    return passes


def shared_failure(link_key: str) -> str:
    """Return what a report notes under `broken` for a link that fails by the record of another claim."""
    return f"shared {link_key}"
