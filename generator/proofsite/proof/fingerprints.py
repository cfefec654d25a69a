"""The hashes of the files that a claim's proof vouches for, and the names of those that differ from earlier ones."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property

from proofsite.config.project import Project
from proofsite.files import receipts, record_files
from proofsite.files.record_files import Detail
from proofsite.files.working_tree import GONE, WorkingTree
from proofsite.formats.discovery import discovered_results, files_of
from proofsite.kinds.catalog import kind_named
from proofsite.model import addresses
from proofsite.model.claims import Claim, hash_of_pairs
from proofsite.model.facts import Link, ProjectFiles
from proofsite.model.grouping import grouped
from proofsite.model.lapses import Change, How
from proofsite.model.report import JudgedItem, Report
from proofsite.model.wording import visible
from proofsite.proof.changed_files import ChangedFiles

# A record lists at most this many files for one glob. Beyond that, it has a hash for each folder.
_MOST_LISTED = 20

# The hashes that were recorded for each name. A file that git has merged may have several.
EarlierHashes = Mapping[str, frozenset[str]]


def tree_of(project: Project) -> WorkingTree:
    """Return a project's files, without those that runs and proofsite write. No proof could outlast its own record."""
    folders = [record_files.FOLDER, receipts.FOLDER, project.name_of(project.site_dir)]
    folders.append(project.name_of(project.docs_dir / addresses.FOLDER))
    results = [] if project.config.sources else discovered_results(project)
    for options in project.config.sources.values():
        if options.is_per_run:
            results += files_of(project, options)
    outputs = [f"{folder}/" for folder in folders] + [file.name for file in results]
    return WorkingTree(project.root, project.site_dir, outputs)


class Fingerprints:
    """Hashes of a project's files. The work for a glob is done once, however many claims have it."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.matches_a_file = cache(self._matches_a_file)
        self.changed_since = cache(self._changed_since)
        self._covered = cache(self._hashes_in_glob)
        self._glob_hash = cache(self._hash_of_glob)
        self._summary = cache(self._summarised)
        self._differences = cache(self._differences_in_glob)
        self._test_files: dict[tuple[str, tuple[str, ...], frozenset[str]], tuple[str, ...]] = {}
        self.project_files = cache(self._files_with)

    @cached_property
    def tree(self) -> WorkingTree:
        """The project's files."""
        return tree_of(self.project)

    def covers_hash(self, claim: Claim) -> str:
        """Return one hash of all the files that a claim covers, with their names."""
        return hash_of_pairs({glob: self._glob_hash(glob) for glob in claim.covers})

    def files_hash(self, claim: Claim, test_files: Iterable[str]) -> str:
        """Return one hash of the files that a claim covers and those of some of its tests."""
        tests = hash_of_pairs({path: self.tree.hash(path) for path in test_files})
        return hash_of_pairs({"covers": self.covers_hash(claim), "tests": tests})

    def test_files(
        self, report: Report, link: Link, sources: Sequence[str] = (), deleted: frozenset[str] = frozenset()
    ) -> tuple[str, ...]:
        """Return the files of a link's tests, or of those in some sources. They may be among the `deleted` files."""
        key = link.key, tuple(sources), deleted
        if key not in self._test_files:
            tests = [report.by_key[test] for test in link.targets.items if not sources or test[0] in sources]
            self._test_files[key] = self._files_of(report, link, tests, self.project_files(deleted))
        return self._test_files[key]

    def details(self, claim: Claim, test_files: Iterable[str]) -> Iterator[Detail]:
        """Yield the hashes by which a record can later name what changed."""
        for name, value in claim.hashes.items():
            yield Detail(of="claim", name=name, hash=value)
        for path in sorted(set(test_files)):
            yield Detail(of="test", name=path, hash=self.tree.hash(path))
        for glob in claim.covers:
            for name, value in self._summary(glob).items():
                yield Detail(of="covers", glob=glob, name=name, hash=value)

    def changed_files(self, test_files: Iterable[str], details: Sequence[Detail], commit: str) -> list[Change]:
        """Return the files that differ from a record's details. git names those in a folder, if it has the commit."""
        tests = _hashes_by_name(detail for detail in details if detail.of == "test")
        changes = []
        for path in test_files:
            if how := _how(tests.get(path, frozenset()), self.tree.hash(path)):
                changes.append(Change("test", path, how))
        covers = grouped((detail for detail in details if detail.of == "covers"), lambda detail: detail.glob)
        for glob, own in covers.items():
            changes += self._differences(glob, tuple(own), commit)
        return changes

    def covered_since(self, commit: str, globs: tuple[str, ...]) -> list[Change]:
        """Return the files of some globs that git shows to differ from a commit, which is none if it cannot tell."""
        changed = self.changed_since(commit)
        return changed.covered_by(globs) if changed else []

    def _changed_since(self, commit: str) -> ChangedFiles | None:
        changes = self.tree.differences_from(commit)
        return None if changes is None else ChangedFiles(self.tree, changes)

    def _matches_a_file(self, glob: str) -> bool:
        return any(self.tree.hash(path) != GONE for path in self.tree.matching(glob))

    def _hashes_in_glob(self, glob: str) -> dict[str, str]:
        """Return the hash of each file that a glob matches."""
        hashes = {visible(path): self.tree.hash(path) for path in self.tree.matching(glob)}
        return {path: value for path, value in hashes.items() if value != GONE}

    def _hash_of_glob(self, glob: str) -> str:
        return hash_of_pairs(self._covered(glob))

    def _summarised(self, glob: str) -> dict[str, str]:
        """Return the hashes of a glob's files or, if they are many, of the deepest folders that are few enough."""
        files = self._covered(glob)
        depth = max((path.count("/") for path in files), default=0) + 1
        while len({_cut(path, depth) for path in files}) > _MOST_LISTED:
            depth -= 1
        return _joined_hashes(files, {path: _cut(path, depth) for path in files})

    def _differences_in_glob(self, glob: str, details: tuple[Detail, ...], commit: str) -> list[Change]:
        recorded = _hashes_by_name(details)
        files = self._covered(glob)
        now = _joined_hashes(files, {path: _listed_as(path, recorded) for path in files})
        changes = []
        for name in sorted(now.keys() | recorded.keys()):
            how = _how(recorded.get(name, frozenset()), now.get(name, GONE))
            if how and name.endswith("/"):
                changes += self._changes_in_folder(glob, name, commit)
            elif how:
                changes.append(Change("covers", name, how))
        return changes

    def _changes_in_folder(self, glob: str, folder: str, commit: str) -> list[Change]:
        changes = self.covered_since(commit, (glob,))
        if folder == "./":
            return changes or [Change("covers")]
        return [change for change in changes if change.name.startswith(folder)] or [Change("covers", folder)]

    def _files_of(self, report: Report, link: Link, tests: list[JudgedItem], files: ProjectFiles) -> tuple[str, ...]:
        found: set[str] = set()
        for kind, own in grouped(tests, lambda test: report.by_name[test.source].kind).items():
            found |= kind_named(kind).files_of(link.private_name, own, files)
        return tuple(sorted(map(visible, found)))

    def _files_with(self, deleted: frozenset[str]) -> ProjectFiles:
        """Return the files by their names. Those elsewhere in the repository count only where the project has none."""
        paths = sorted(deleted.union(self.tree.paths))
        by_name = grouped(paths, posixpath.basename)
        by_name |= grouped([path for path in paths if not path.startswith("../")], posixpath.basename)
        return ProjectFiles(lambda name: by_name.get(name, ()), self.project.root.as_posix())


def changed_parts(claim: Claim, recorded: EarlierHashes) -> list[Change]:
    """Return the parts of a claim that differ from recorded hashes, where the claim as a whole is known to."""
    now = claim.hashes
    names = [name for name in {**now, **recorded} if _how(recorded.get(name, frozenset()), now.get(name, GONE))]
    return [Change("claim", name) for name in names] or [Change("claim")]


def claim_hashes_in(details: Iterable[Detail]) -> EarlierHashes:
    """Return the hashes that a record has for the parts of its claim."""
    return _hashes_by_name(detail for detail in details if detail.of == "claim")


def publishable(changes: Iterable[Change], project: Project) -> tuple[Change, ...]:
    """Return changes without the names of files that would give a hidden field away."""
    hidden = set()
    if project.hides("covers"):
        hidden.add("covers")
    if project.hides("test_names", "file", "classname", "suite"):
        hidden.add("test")
    if hidden:
        changes = [Change(change.part, "", change.how) if change.part in hidden else change for change in changes]
    return tuple(dict.fromkeys(changes))


def _hashes_by_name(details: Iterable[Detail]) -> EarlierHashes:
    by_name = grouped(details, lambda detail: detail.name)
    return {name: frozenset(detail.hash for detail in own) for name, own in by_name.items()}


def _how(recorded: frozenset[str], now: str) -> How | None:
    if recorded == {now} or (not recorded and now == GONE):
        return None
    if now == GONE:
        return "was deleted"
    return "changed" if recorded else "was added"


def _cut(path: str, depth: int) -> str:
    """Return a path, or the folder that it is in if it has more than some number of parts."""
    parts = path.split("/")
    if len(parts) <= depth:
        return path
    return "/".join(parts[:depth] or ["."]) + "/"


def _listed_as(path: str, recorded: EarlierHashes) -> str:
    """Return the folder under which a record has a path, or else the path."""
    for depth in range(path.count("/"), -1, -1):
        if _cut(path, depth) in recorded:
            return _cut(path, depth)
    return path


def _joined_hashes(files: Mapping[str, str], names: Mapping[str, str]) -> dict[str, str]:
    """Return a hash for each of the names that some files stand under: a file's own, or one for a whole folder."""
    hashes = {}
    for name, paths in grouped(files, names.__getitem__).items():
        hashes[name] = files[name] if name in files else hash_of_pairs({path: files[path] for path in paths})
    return hashes
