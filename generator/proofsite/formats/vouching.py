"""Receipts held against the files as they are now: which run each file is from, and whether that run broke."""

from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from proofsite.files.receipts import Receipt, hash_of
from proofsite.model.environments import within
from proofsite.model.facts import Facts, SourceFacts
from proofsite.model.grouping import grouped
from proofsite.model.problems import Place
from proofsite.model.runs import Break, Cause, Command, Run, TreeView, all_breaks

# What `timeout`, a container's runtime and a shell exit with if a command ran out of time or could not be started.
_NOT_RUN_TO_ITS_END = range(124, 128)
# Windows has no signals. A process that crashed there exits with a status from here on.
_CRASHED_ON_WINDOWS = 0xC0000000


def with_receipts(
    facts: Facts, receipts: Mapping[str, Receipt], paths: Mapping[str, Path], placed: Collection[str]
) -> Facts:
    """Return the facts with the runs that the receipts tell of.

    `paths` has each file that a source read, and `placed` those whose path names their environment.
    """
    vouching = _Vouching(facts.sources, receipts, paths)
    sources = tuple(_with_runs(source, vouching.runs_of(source), placed) for source in facts.sources)
    return replace(facts, sources=sources, breaks=vouching.breaks_without_files())


class _Vouching:
    """What the receipts say about the files of some sources. Receipts go by the names of their own files."""

    def __init__(
        self, sources: Sequence[SourceFacts], receipts: Mapping[str, Receipt], paths: Mapping[str, Path]
    ) -> None:
        self._paths = paths
        self._hash = cache(self._hash_now)
        self._per_run: set[str] = set()
        self._marks: dict[str, tuple[Break, ...]] = {}
        self._with_failures: set[str] = set()
        self._hiding_failures: set[str] = set()
        for source in sources:
            self._take_in(source)
        self._receipts = dict(receipts)
        self._positions = {key: position for position, key in enumerate(receipts)}
        self._vouchers = self._find_vouchers()
        self._vouched: dict[str, list[str]] = {key: [] for key in receipts}
        for file, keys in self._vouchers.items():
            for key in keys:
                self._vouched[key].append(file)
        self._receipts = {key: receipt for key, receipt in receipts.items() if not self._is_void(key)}
        self._breaks = {key: self._breaks_of(key) for key in self._receipts}
        self._written = {file for receipt in self._receipts.values() for file in receipt.wrote}
        self._unfinished = [key for key, receipt in self._receipts.items() if receipt.exit_code is None]
        self._failed_without_files = [
            key for key, receipt in self._receipts.items() if self._breaks[key] and not receipt.wrote
        ]
        self._left_by: dict[str, list[str]] = {}
        for key, receipt in self._receipts.items():
            for file in receipt.left:
                self._left_by.setdefault(file, []).append(key)

    def runs_of(self, source: SourceFacts) -> tuple[Run, ...]:
        """Return the runs that a source's files are from."""
        has_receipt = not self._written.isdisjoint(source.files)
        runs = []
        for keys, files in grouped(source.files, lambda file: self._vouchers.get(file, ())).items():
            if keys:
                runs.append(self._vouched_run(source.name, files, keys))
            else:
                runs += [self._lone_run(source, file, has_receipt) for file in files]
        return tuple(runs)

    def breaks_without_files(self) -> tuple[Break, ...]:
        """Return the breaks of the runs that none of the files is from."""
        return all_breaks(self._breaks[key] for key in self._receipts if not self._vouched[key])

    def _take_in(self, source: SourceFacts) -> None:
        if source.per_run:
            self._per_run.update(source.files)
        for run in source.runs:
            if run.hides_failures:
                self._hiding_failures.update(run.files)
            for file in run.files:
                self._marks[file] = self._marks.get(file) or run.breaks
        for item in source.items:
            self._with_failures.update(result.place.file for result in item.results if result.outcome == "failed")

    def _hash_now(self, file: str) -> str:
        if file not in self._paths:
            return ""
        return hash_of(self._paths[file])

    def _find_vouchers(self) -> dict[str, tuple[str, ...]]:
        """Return the receipts that vouch for each file. Commands that ran side by side may each claim it."""
        claims: dict[str, list[str]] = {}
        for key, receipt in self._receipts.items():
            for file, written in receipt.wrote.items():
                if file in self._marks and written == self._hash(file):
                    claims.setdefault(file, []).append(key)
        vouchers = {}
        for file, keys in claims.items():
            last_start = max(self._receipts[key].started for key in keys)
            vouchers[file] = tuple(key for key in keys if (self._receipts[key].ended or last_start) >= last_start)
        return vouchers

    def _is_void(self, key: str) -> bool:
        """Tell whether all the files that a receipt speaks of were written again. One that is only gone was not."""
        receipt = self._receipts[key]
        # Committed data that lay beside the results is nothing that the command should have written.
        left = {file: known for file, known in receipt.left.items() if file in self._per_run or file not in self._paths}
        files = receipt.wrote or left
        if not files or self._vouched[key]:
            return False
        # Another shard or platform has not run this one's tests again, so it cannot answer for their failure.
        if receipt.failed and (receipt.name or receipt.environment) and not self._vouchers.keys().isdisjoint(files):
            return False
        return all(file in self._vouchers or self._hash(file) not in ("", known) for file, known in files.items())

    def _breaks_of(self, key: str) -> tuple[Break, ...]:
        """Return why a receipt's run is broken: by the marks in any of its files, or else by how its command ended."""
        marks = all_breaks(self._marks[file] for file in self._vouched[key])
        receipt = self._receipts[key]
        if marks or not (cause := self._bad_ending(key)):
            return marks
        command = Command(receipt.name, receipt.environment, receipt.ci_url)
        return (Break(cause, Place(key), command, receipt.signal or receipt.exit_code or 0),)

    def _bad_ending(self, key: str) -> Cause | None:
        receipt = self._receipts[key]
        if receipt.exit_code is None:
            return "unfinished"
        if receipt.signal:
            return "signal"
        if receipt.is_dry_run and self._vouched[key]:
            return "dry run"
        if not receipt.exit_code:
            return None
        if not self._hiding_failures.isdisjoint(self._vouched[key]):
            return "untold"
        if not _is_of_no_test(receipt.exit_code) and self._shows_a_failure(key):
            return None
        if self._vouched[key]:
            return "exit"
        return "files gone" if receipt.wrote else "no files"

    def _shows_a_failure(self, key: str) -> bool:
        """Tell whether a receipt's files have a failure that cannot be another failed command's."""
        for file in self._with_failures.intersection(self._vouched[key]):
            if not any(self._receipts[other].failed for other in self._vouchers[file] if other != key):
                return True
        return False

    def _vouched_run(self, source: str, files: list[str], keys: tuple[str, ...]) -> Run:
        receipt = max((self._receipts[key] for key in keys), key=lambda receipt: receipt.started)
        return Run(
            source,
            tuple(files),
            commit=receipt.commit,
            time=receipt.ended,
            view=TreeView(receipt.started, receipt.changed_at_start, receipt.changed_at_end),
            environment=receipt.environment,
            ci_url=receipt.ci_url,
            breaks=all_breaks(self._breaks[key] for key in keys),
        )

    def _lone_run(self, source: SourceFacts, file: str, has_receipt: bool) -> Run:
        """Return the run of a file that no receipt vouches for."""
        breaks = self._marks[file]
        if not source.per_run:
            return Run(source.name, (file,), breaks=breaks)
        left_by = [key for key in self._left_by.get(file, ()) if self._receipts[key].left[file] == self._hash(file)]
        # Nobody saw which files an unfinished command wrote.
        suspects = {*self._unfinished, *[key for key in left_by if not self._receipts[key].wrote]}
        suspects.update(self._unseen_writers(file))
        breaks += tuple(sign for key in sorted(suspects, key=self._positions.__getitem__) for sign in self._breaks[key])
        return Run(source.name, (file,), breaks=breaks, is_left_over=has_receipt or bool(left_by))

    def _unseen_writers(self, file: str) -> list[str]:
        """Return the failed commands that saw no file written, and yet were running when this one was.

        A command watches only the files that the config names as it starts, and a source may be added later.
        """
        if not self._failed_without_files or file not in self._paths:
            return []
        written = datetime.fromtimestamp(self._paths[file].stat().st_mtime, UTC)
        writers = []
        for key in self._failed_without_files:
            receipt = self._receipts[key]
            if receipt.ended and receipt.started <= written <= receipt.ended:
                writers.append(key)
        return writers


def _is_of_no_test(exit_code: int) -> bool:
    """Tell whether an exit code says more than that tests failed. Any other may be a wrapper's word for just that."""
    return exit_code in _NOT_RUN_TO_ITS_END or exit_code >= _CRASHED_ON_WINDOWS


def _with_runs(source: SourceFacts, runs: tuple[Run, ...], placed: Collection[str]) -> SourceFacts:
    """Return a source whose results are from these runs, each in the environment that its data names."""
    if runs == source.runs:
        return source
    by_file: dict[str, Run] = {}
    for run in runs:
        by_file |= dict.fromkeys(run.files, run)
    distinct: dict[tuple[int, str], Run] = {}
    successors: dict[int, Run] = {}
    for old in source.runs:
        run = by_file[old.files[0]]
        # A path and `--env` both name where a whole file is from, and a field may name a place within that.
        environment = old.environment if old.files[0] in placed else within(run.environment, old.environment)
        successors[id(old)] = distinct.setdefault((id(run), environment), replace(run, environment=environment))
    items = []
    for item in source.items:
        results = tuple(replace(result, run=successors[id(result.run)]) for result in item.results)
        items.append(replace(item, results=results))
    return replace(source, runs=tuple(distinct.values()), items=tuple(items))
