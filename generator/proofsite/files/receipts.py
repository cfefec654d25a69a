"""The receipts that `proofsite run` leaves: how a command ended, and which data files it wrote."""

import hashlib
import os
from pathlib import Path

import msgspec

from proofsite.files.safe_writes import replace_file
from proofsite.files.text import opened
from proofsite.model import addresses
from proofsite.model.problems import refusal
from proofsite.model.runs import Commit, Time

FOLDER = ".proofsite"
FORMAT = 1

# The hash of each file, by its path from the project's folder.
Hashes = dict[str, str]


class Receipt(msgspec.Struct, frozen=True, kw_only=True):
    """One run of a team's command. It has neither the command line nor its variables, which may hold secrets."""

    format: int
    environment: str
    name: str
    started: Time
    # None until the command ends, so a run that was killed along with proofsite stays that way.
    ended: Time | None = None
    exit_code: int | None = None
    # The signal that ended the command, or that it was sent.
    signal: int = 0
    # The command asked its runner only to check the tests, and not to run them.
    is_dry_run: bool = False
    commit: Commit = ""
    ci_url: str = ""
    wrote: Hashes = {}
    # Older files that it should have written again, and did not.
    left: Hashes = {}
    # Its view of the tree: the hash of each file that differed from the commit as the command started, and as it
    # ended. None where git cannot tell, and at the end if another commit was checked out by then.
    changed_at_start: Hashes | None = None
    changed_at_end: Hashes | None = None

    @property
    def file(self) -> str:
        """Where it is kept. One with the same environment and name takes its place."""
        names = [addresses.hashed(name) if name else "default" for name in (self.environment, self.name)]
        return f"{FOLDER}/receipts/{'.'.join(names)}.json"

    @property
    def failed(self) -> bool:
        """Whether its command did anything but run to its end and exit with 0."""
        return self.exit_code != 0 or bool(self.signal)


class _Header(msgspec.Struct):
    format: int


def read_receipts(root: Path) -> dict[str, Receipt]:
    """Return a project's receipts, by the file that each was found in."""
    paths = sorted(root.glob(f"{FOLDER}/receipts/*.json"))
    return {path.relative_to(root).as_posix(): _read(path, root) for path in paths}


def write_receipt(root: Path, receipt: Receipt) -> None:
    """Store a receipt, in a folder that git passes over."""
    path = root / receipt.file
    path.parent.mkdir(parents=True, exist_ok=True)
    (root / FOLDER / ".gitignore").write_bytes(b"*\n")
    replace_file(os.fspath(path), msgspec.json.format(msgspec.json.encode(receipt)) + b"\n")


def hash_of(path: Path) -> str:
    """Return the hash of a file's bytes, or nothing if it is gone."""
    try:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except FileNotFoundError:
        return ""


def _read(path: Path, root: Path) -> Receipt:
    name = path.relative_to(root).as_posix()
    try:
        with opened(path, name) as stream:
            content = stream.read()
        # A later format may have other types for every other key.
        if msgspec.json.decode(content, type=_Header).format > FORMAT:
            raise refusal(name, "a newer proofsite wrote this receipt", "use the same release in every job")
        return msgspec.json.decode(content, type=Receipt)
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise refusal(name, f"this is not a whole receipt ({error})", "delete it, and run the tests again") from error
