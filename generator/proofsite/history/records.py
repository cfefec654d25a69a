"""How the records of a claim differ between two reports."""

from proofsite.model.published import PublishedItem, PublishedRecord


def added_records(old: PublishedItem, new: PublishedItem) -> list[PublishedRecord]:
    """Return the records and sign-offs that a claim did not have before."""
    before = {(record.check, record.environment, record.time, record.by) for record in old.records}
    added = [
        record for record in new.records if (record.check, record.environment, record.time, record.by) not in before
    ]
    return added or [record for record in new.records if set(record.passed.split()) - _passes(old, record.environment)]


def lost_a_failure(old: PublishedItem, new: PublishedItem) -> bool:
    """Tell whether a failure left a claim's records, and no pass in its environment took its place."""
    for record in old.records:
        passed = _passes(new, record.environment)
        failed = {key for own in new.records if own.environment == record.environment for key in own.failed.split()}
        if set(record.failed.split()) - passed - failed:
            return True
        # A module that could not be run has no pass of its own.
        is_answered = any(own.check and own.environment == record.environment for own in new.records)
        if record.failed_to_run and not is_answered:
            return True
    return False


def _passes(item: PublishedItem, environment: str) -> set[str]:
    return {key for record in item.records if record.environment == environment for key in record.passed.split()}


def shared_failure(link_key: str) -> str:
    """Return what a report notes under `broken` for a link that fails by the record of another claim."""
    return f"shared {link_key}"
