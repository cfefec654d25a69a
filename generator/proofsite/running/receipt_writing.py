"""Watching a project's data files while a command runs, to write its receipt."""

import os
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from proofsite.config.project import CONFIG_FILE, DATA_FOLDER, Project
from proofsite.files.git import Git
from proofsite.files.receipts import FORMAT, Hashes, Receipt, hash_of, read_receipts, write_receipt
from proofsite.formats.discovery import data_files, files_of
from proofsite.model.problems import InputError
from proofsite.model.wording import visible
from proofsite.proof.fingerprints import tree_of
from proofsite.running.ci_address import ci_address
from proofsite.running.dry_runs import is_dry_run
from proofsite.running.process import run_command

_MOST_CHANGED = 5000


class _State(NamedTuple):
    """What changes when a file is written, even with the bytes that it had."""

    path: Path
    modified: int
    size: int
    inode: int


def run_with_receipt(
    project: Project, command: Sequence[str], environment: str, name: str, say: Callable[[str], None]
) -> int:
    """Run a command, leave its receipt, and return its exit code."""
    commit = Git(project.root).head()
    receipt = Receipt(
        format=FORMAT,
        environment=visible(environment),
        name=visible(name),
        started=datetime.now(UTC),
        is_dry_run=is_dry_run(command, os.environ),
        commit=commit,
        ci_url=ci_address(os.environ),
        changed_at_start=_view_of_tree(project, commit),
    )
    replaced = read_receipts(project.root).get(receipt.file)
    before = _states(project)
    # If proofsite is killed too, this is the receipt that stays.
    write_receipt(project.root, receipt)
    ending = run_command(command, say)
    after = _states(project)
    wrote = {file: hash_of(state.path) for file, state in after.items() if before.get(file) != state}
    receipt = replace(receipt, ended=datetime.now(UTC), exit_code=ending.exit_code, signal=ending.signal, wrote=wrote)
    left = _left_behind(project, receipt, replaced, after)
    # What a new commit brought meanwhile must not pass for files that the command made.
    at_end = _view_of_tree(project, commit) if Git(project.root).head() == commit else None
    write_receipt(project.root, replace(receipt, left=left, changed_at_end=at_end))
    if not wrote:
        where = "that a source reads" if project.config.sources else f"in {DATA_FOLDER}/"
        say(f"proofsite: the command wrote no data file {where}, so older results do not count as its own.")
        if not project.config.sources:
            say(f"proofsite: if it wrote elsewhere, list its results in {CONFIG_FILE} and run it again.")
    return ending.exit_code


def _view_of_tree(project: Project, commit: str) -> Hashes | None:
    """Return the hash of each file that differs from a commit, or None if that cannot be told in a moment."""
    tree = tree_of(project)
    changes = tree.differences_from(commit)
    if changes is None or len(changes) > _MOST_CHANGED:
        return None
    try:
        return {visible(path): tree.hash(path) for path in sorted(changes)}
    except InputError:  # A file that cannot be read must not keep the tests from running.
        return None


def _states(project: Project) -> dict[str, _State]:
    files = []
    for options in project.config.sources.values():
        files += files_of(project, options)
    if not project.config.sources:
        files = data_files(project)
    states = {}
    for file in files:
        try:
            status = file.path.stat()
        except OSError:  # A broken link, or a file that another command has just removed.
            continue
        # A name that is no text cannot stand in JSON as it is, so no receipt vouches for its file.
        states[visible(file.name)] = _State(file.path, status.st_mtime_ns, status.st_size, status.st_ino)
    return states


def _left_behind(project: Project, receipt: Receipt, replaced: Receipt | None, files: Mapping[str, _State]) -> Hashes:
    """Return the older files that would pass for this run's, and that no other receipt vouches for."""
    older = files.keys() - receipt.wrote.keys()
    if receipt.wrote:
        older &= _expected_files(receipt, replaced, files)
    hashes = {file: hash_of(files[file].path) for file in sorted(older)}
    vouched = {pair for other in read_receipts(project.root).values() for pair in other.wrote.items()}
    return {file: known for file, known in hashes.items() if (file, known) not in vouched}


def _expected_files(receipt: Receipt, replaced: Receipt | None, files: Mapping[str, _State]) -> set[str]:
    """Return the files that the replaced receipt spoke of, where losing it could turn them green."""
    if replaced is None:
        return set()
    if replaced.exit_code is None:
        return set(files)
    expected = {file for file, known in replaced.left.items() if file in files and hash_of(files[file].path) == known}
    if receipt.failed or replaced.failed:
        expected.update(replaced.wrote)
    return expected
