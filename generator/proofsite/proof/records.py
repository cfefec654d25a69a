"""The records in `proof/` as facts about their claims, each with its lapse if it no longer applies."""

from collections.abc import Callable, Sequence
from datetime import UTC

from msgspec.structs import replace

from proofsite.files.record_files import Entry, RecordFile
from proofsite.model.claims import Claim
from proofsite.model.digests import digest
from proofsite.model.facts import SIGN_OFF, Facts, Item, Key, Recorded, SkippedWhole
from proofsite.model.lapses import Change, Lapse
from proofsite.model.problems import Place
from proofsite.model.runs import Run
from proofsite.model.verdicts import Verdict
from proofsite.proof.claim_index import ClaimIndex, StoredAs, with_claims
from proofsite.proof.fingerprints import Fingerprints, changed_parts, claim_hashes_in, publishable

# Takes the hidden fields of some source out of a record.
Hide = Callable[[str, Recorded], Recorded]


def by_claim(files: Sequence[RecordFile], index: ClaimIndex) -> dict[Key | None, list[RecordFile]]:
    """Return records by the claim that each is about. Those of an id that is gone are under None."""
    return index.sorted_out(files, _stored_as)


def _stored_as(file: RecordFile) -> StoredAs:
    subject = file.subject
    return StoredAs((subject.source, subject.group, subject.id), {entry.claim_hash for entry in file.entries})


def with_records(
    facts: Facts, files: Sequence[RecordFile], index: ClaimIndex, hide: Hide, prints: Fingerprints | None
) -> Facts:
    """Return the facts with each claim's records. With no `prints`, they are held against the claim alone."""
    records = by_claim(files, index)

    def with_own(item: Item) -> Item:
        own = records.get(index.identity(item))
        if not own:
            return item
        claim = index.claim_of(item)
        checked = [_checked(file, entry, claim, prints) for file in own for entry in file.entries]
        return replace(item, records=tuple(hide(item.source, record) for record in checked))

    absent = {source.name for source in facts.sources if source.presence != "present"}
    strays = [file for file in records.get(None, ()) if file.subject.source not in absent]
    orphans = tuple((file.name, file.subject.source, file.subject.id) for file in strays)
    return replace(with_claims(facts, with_own), orphan_records=orphans)


def as_fact(file: RecordFile, entry: Entry) -> Recorded:
    """Return what one line of a record says, without asking whether it still applies."""
    time, environment = entry.date.astimezone(UTC), file.subject.environment
    outcome: Verdict = "failed" if entry.outcome == "failed" else "verified"
    if entry.skipped and not entry.passed and outcome == "verified":
        outcome = "unverified"
    return Recorded(
        check="test" if entry.check else SIGN_OFF,
        word=entry.outcome,
        outcome=outcome,
        run=Run("", (file.name,), True, entry.commit, time, environment=environment, ci_url=entry.ci_url),
        place=Place(file.name),
        own_day=time.date(),
        known={"by": entry.by, "note": entry.note},
        link_key=digest(entry.check) if entry.check else "",
        passed=frozenset(entry.passed.split()),
        skipped=frozenset(entry.skipped.split()),
        doubtful=frozenset(entry.doubtful.split()),
        rows=frozenset(entry.rows.split()),
        wholes=frozenset(map(_skipped_whole, entry.wholes.split())),
        homes=frozenset(entry.homes.split()),
        test_files=frozenset(map(digest, entry.test_files)),
        failed=entry.failed,
        failed_to_run=entry.failed_to_run,
    )


def _skipped_whole(text: str) -> SkippedWhole:
    key, _, rest = text.partition(":")
    name, *files = rest.split(":")
    return SkippedWhole(key, name, tuple(files))


def holds(entry: Entry, claim: Claim, prints: Fingerprints) -> bool:
    """Tell whether everything that a line of a record vouches for is as it was."""
    return entry.claim_hash == claim.hash and entry.files_hash == prints.files_hash(claim, entry.test_files)


def _checked(file: RecordFile, entry: Entry, claim: Claim, prints: Fingerprints | None) -> Recorded:
    record = as_fact(file, entry)
    changes: list[Change] = []
    if entry.claim_hash != claim.hash:
        changes += changed_parts(claim, claim_hashes_in(file.details))
    if prints and not holds(entry, claim, prints):
        changes += prints.changed_files(entry.test_files, file.details, entry.commit)
        # Its details may be missing or edited, and it is the hashes on its own line that decide.
        changes = list(publishable(changes or [Change("covers")], prints.project))
    if not changes:
        return record
    return replace(record, lapse=Lapse(record.run, tuple(changes)))
