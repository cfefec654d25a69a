"""`proofsite record`: writing this run's results, or a sign-off, into `proof/`."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Literal, NamedTuple

from msgspec.structs import replace

from proofsite.files import record_files
from proofsite.files.record_files import Entry, RecordFile, Subject, write_record_file
from proofsite.files.working_tree import GONE
from proofsite.judge.whole_skips import WholeSkips
from proofsite.kinds.claims.records import takes_a_sign_off
from proofsite.kinds.claims.wording import own_covers
from proofsite.model import addresses
from proofsite.model.claims import CHECKED_BY_A_PERSON, Claim
from proofsite.model.facts import MAY_LACK_TESTS, Facts, Key, Result
from proofsite.model.lapses import Lapse, what_changed
from proofsite.model.problems import quoted
from proofsite.model.published import PublishedRun
from proofsite.model.report import JudgedItem, Report
from proofsite.model.wording import joined, listed
from proofsite.proof.claim_index import ClaimIndex
from proofsite.proof.entries import Outcomes, outcomes_by_environment
from proofsite.proof.fingerprints import Fingerprints
from proofsite.proof.freshness import Freshness
from proofsite.proof.records import by_claim, holds
from proofsite.proof.renewal import Renewal, ThisRun

# In days. Any more would be before the year 1.
_ANY_AGE = 700_000


class SignOff(NamedTuple):
    """What a person says of a claim."""

    by: str
    note: str
    has_failed: bool


class Action(NamedTuple):
    """What became of one record."""

    done: Literal["written", "unchanged", "refused"]
    message: str
    remarks: Sequence[str] = ()


class _Slot(NamedTuple):
    """The record of one claim in one environment, or its sign-off, with the files that have it so far."""

    item: JudgedItem
    claim: Claim
    environment: str
    is_sign_off: bool
    files: list[RecordFile]

    @property
    def label(self) -> str:
        """What messages call it."""
        return joined(" on ", self.item.id, self.environment)

    @property
    def lines(self) -> list[tuple[RecordFile, Entry]]:
        """Each earlier line, with its file."""
        return [(file, entry) for file in self.files for entry in file.entries]


class Recorder:
    """Writes the records of one project. `report` is what its facts and its records so far come to."""

    def __init__(
        self, facts: Facts, report: Report, files: Sequence[RecordFile], prints: Fingerprints, now: PublishedRun
    ) -> None:
        self.index = ClaimIndex(prints.project, facts)
        self._report = report
        self._prints = prints
        self._now = now
        self._breaks = facts.breaks
        self._files: dict[tuple[Key | None, str], list[RecordFile]] = {}
        self._failing: dict[Key | None, list[RecordFile]] = {}
        for claim, own in by_claim(files, self.index).items():
            self._failing[claim] = [file for file in own if any(entry.outcome == "failed" for entry in file.entries)]
            for file in own:
                self._files.setdefault((claim, file.subject.environment), []).append(file)
        self._taken = {file.name.casefold() for file in files}
        self._freshness = Freshness(report, prints)
        self._skips = WholeSkips(report.sources, facts.project_files)
        self._run = ThisRun(report, prints, facts.project_files.precedes)

    def record_run(self, item: JudgedItem) -> Iterator[Action]:
        """Record what this run showed of a claim, in each environment in which it showed something."""
        gate = item.links_of("verified-by")
        for environment, checks in outcomes_by_environment(self._report, gate, self._skips).items():
            slot = self._slot(item, environment, is_sign_off=False)
            if refusal := self._unsound(slot, checks) or self._uncovered(slot) or self._outdated(slot, checks):
                yield _refused(slot, refusal)
            else:
                yield self._write(slot, self._merged(slot, checks))

    def sign_off(self, item: JudgedItem, sign_off: SignOff) -> Action:
        """Record a person's word on a claim, in place of any earlier one."""
        slot = self._slot(item, "", is_sign_off=True)
        if not sign_off.has_failed and (refusal := self._uncovered(slot)):
            return _refused(slot, refusal)
        entry = replace(self._blank(slot.claim, ()), by=sign_off.by, note=sign_off.note)
        if sign_off.has_failed:
            entry = replace(entry, outcome="failed")
        earlier = [old for _, old in slot.lines]
        is_the_same = [replace(old, date=entry.date, commit=entry.commit) for old in earlier] == [entry]
        if is_the_same and earlier[0].date >= self._now.time - self._longest_age(slot):
            return self._write(slot, earlier)
        return self._write(slot, [entry])

    def _slot(self, item: JudgedItem, environment: str, is_sign_off: bool) -> _Slot:
        own = self._files.get((self.index.identity(item), environment), ())
        files = [file for file in own if is_sign_off == (not file.entries[0].check)]
        return _Slot(item, self.index.claim_of(item), environment, is_sign_off, files)

    def _unsound(self, slot: _Slot, checks: Sequence[Outcomes]) -> str:
        """Return why some results cannot be believed, if they cannot. A run with no files may have had more of them."""
        breaks = [sign for sign in self._breaks if sign.command and sign.command.may_be_for(slot.environment)]
        for check in checks:
            for result in check.results:
                breaks += result.run.breaks
                if not result.run.breaks and result.run.is_left_over:
                    return f"{result.place.file} is left over from an earlier run. Run its tests again."
        if breaks:
            return f"its run broke. {breaks[0].sentence} Mend that, and run it again."
        if MAY_LACK_TESTS in slot.item.flags and not any(check.has_failures for check in checks):
            return "a run broke or a file of tests did not load, and tests in it may be tagged with this id. Mend that."
        return ""

    def _uncovered(self, slot: _Slot) -> str:
        if globs := [quoted(glob) for glob in own_covers(slot.item) if not self._prints.matches_a_file(glob)]:
            return f"no file matches {listed(globs)} under `covers`, so no change could make it lapse. Correct that."
        return ""

    def _outdated(self, slot: _Slot, checks: Sequence[Outcomes]) -> str:
        known = {detail.name for file in slot.files for detail in file.details if detail.of != "claim"}
        known_files = [name for name in sorted(known) if not name.endswith("/")]
        for check in checks:
            for result in self._oldest_of_each_run(check):
                if changes := self._freshness.bars_a_record(result, slot.claim, check.link, known_files):
                    since = what_changed([Lapse(result.run, tuple(changes))])
                    return f"since its results were made, {since}. Run its tests again."
                if self._is_overtaken(slot, check, result):
                    return "its record has a failure that is newer than these results. Run its tests again."
        return ""

    def _is_overtaken(self, slot: _Slot, check: Outcomes, result: Result) -> bool:
        own = [old for _, old in slot.lines if old.check == check.link.private_name]
        failures = [old for old in own if old.outcome == "failed" or old.doubtful]
        return any(old.date > self._freshness.time_of(result) for old in failures)

    def _oldest_of_each_run(self, check: Outcomes) -> list[Result]:
        """Return one result for each run and day, oldest first."""
        results = {(id(result.run), result.own_day): result for result in check.results}
        return sorted(results.values(), key=self._freshness.time_of)

    def _blank(self, claim: Claim, test_files: tuple[str, ...]) -> Entry:
        return Entry(
            outcome="passed",
            date=self._now.time,
            commit=self._now.commit,
            test_files=test_files,
            claim_hash=claim.hash,
            files_hash=self._prints.files_hash(claim, test_files),
        )

    def _entry(self, slot: _Slot, check: Outcomes) -> Entry:
        oldest = self._oldest_of_each_run(check)[0]
        files = self._prints.test_files(self._report, check.link)
        entry = replace(
            self._blank(slot.claim, tuple(path for path in files if self._prints.tree.hash(path) != GONE)),
            check=check.link.private_name,
            date=self._freshness.time_of(oldest).replace(microsecond=0),
            commit=oldest.run.commit or self._now.commit,
            ci_url=oldest.run.ci_url,
        )
        return check.filled_into(entry)

    def _merged(self, slot: _Slot, checks: Sequence[Outcomes]) -> list[Entry]:
        new = [self._entry(slot, check) for check in checks]
        fresh_from = self._now.time - self._longest_age(slot)
        return Renewal(self._run, slot.item, slot.claim, slot.environment).lines(slot.lines, new, fresh_from)

    def _failures_elsewhere(self, slot: _Slot) -> list[str]:
        """Return a remark on each other record that still fails the claim."""
        failing = [file for file in self._failing.get(self.index.identity(slot.item), ()) if file not in slot.files]
        return [f"The failure in {file.name} stands: it is of another environment or check." for file in failing]

    def _longest_age(self, slot: _Slot) -> timedelta:
        return timedelta(days=min(self._prints.project.max_proof_age(slot.item.source), _ANY_AGE))

    def _write(self, slot: _Slot, entries: Sequence[Entry]) -> Action:
        source, group, name = self.index.identity(slot.item)
        subject = Subject(format=record_files.FORMAT, source=source, group=group, id=name, environment=slot.environment)
        lapsed = [entry for entry in entries if not holds(entry, slot.claim, self._prints)]
        if [(file.subject, set(file.entries)) for file in slot.files] == [(subject, set(entries))]:
            return Action("unchanged", slot.label)
        details = list(self._prints.details(slot.claim, [path for entry in entries for path in entry.test_files]))
        if lapsed:
            details += [detail for file in slot.files for detail in file.details]
        record = RecordFile(self._file_name(slot, subject), subject, tuple(entries), tuple(dict.fromkeys(details)))
        root = self._prints.project.root
        write_record_file(root, record)
        for file in slot.files:
            if file.name.casefold() != record.name.casefold():
                (root / file.name).unlink()
        outcome = min((entry.outcome for entry in entries), key=["failed", "partly passed", "passed"].index)
        remarks = _remarks(slot, record.name, entries, lapsed) + self._failures_elsewhere(slot)
        return Action("written", f"{slot.label}: {outcome}, in {record.name}", remarks)

    def _file_name(self, slot: _Slot, subject: Subject) -> str:
        """Return where a record goes. It is found by what it says, so the name only has to be its own."""
        for file in slot.files:
            if file.subject == subject:
                return file.name
        folders = [record_files.FOLDER, *[addresses.slug(name) for name in (subject.source, subject.group) if name]]
        sort = "+sign-off" if slot.is_sign_off else subject.environment and f"@{addresses.slug(subject.environment)}"
        stem = addresses.slug(subject.id)
        while (name := "/".join([*folders, stem + sort + record_files.ENDING])).casefold() in self._taken:
            stem = addresses.hashed(f"{subject.id} {subject.environment} {stem}")
        self._taken.add(name.casefold())
        return name


def _refused(slot: _Slot, reason: str) -> Action:
    return Action("refused", f"{slot.label} is not recorded: {reason}")


def _remarks(slot: _Slot, file: str, entries: Sequence[Entry], lapsed: Sequence[Entry]) -> list[str]:
    """Return what a user might not expect of a record."""
    remarks = []
    if slot.is_sign_off and not takes_a_sign_off(slot.item) and entries[0].outcome == "passed":
        methods = ", ".join(CHECKED_BY_A_PERSON)
        remarks.append(f"This is only a note, since its `verification` is none of {methods}.")
    if unknown := [quoted(entry.check) for entry in entries if entry.check and not entry.test_files]:
        remarks.append(f"No file is known for the tests of {listed(unknown)}. Name it under `covers`.")
    if lapsed:
        checks = listed(list(dict.fromkeys(quoted(entry.check) for entry in lapsed)))
        remarks.append(f"Tests of {checks} on the earlier record did not pass now. If they are gone, delete {file}.")
    return remarks
