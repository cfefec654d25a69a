"""The pages branch, read and written with git's plumbing so that the working tree and index stay untouched."""

import os
from collections.abc import Set
from dataclasses import dataclass, field
from typing import TypeVar

import msgspec

from proofsite.config.project import CONFIG_FILE, DATA_FOLDER
from proofsite.files.git import Git, complaint
from proofsite.history.loading import read_published
from proofsite.model import addresses
from proofsite.model.branch_files import ORIGIN_FILE, RELEASE_FILE, RELEASES, Origin, Release
from proofsite.model.problems import quoted, refusal
from proofsite.model.published import Published
from proofsite.model.web_addresses import printable
from proofsite.publish.note import note_message, note_ref, releases_in
from proofsite.publish.objects import store_tree

# Lists the files that are ours to replace. All others on the branch, such as CNAME and releases, are kept.
MANIFEST = ".proofsite-files"
# With no ref to update, two fetches at once cannot get in each other's way.
FETCH = ("fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--refmap=")

_CONFIG_FILES = (CONFIG_FILE, "proofsite.yaml", "mkdocs.yml", "mkdocs.yaml")
_AUTHOR = dict.fromkeys(
    ("GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL"), "proofsite"
)

Entries = dict[str, str]  # path, and its mode and object
Stored = TypeVar("Stored")


def file_entry(name: str) -> str:
    """Return the entry of a plain file, given the name of its content in git."""
    return f"100644 blob {name}"


@dataclass(frozen=True)
class Head:
    """The branch as the remote has it. With no commit, it does not exist."""

    commit: str | None
    # The commit of the remote's note that this branch was published once, and the releases that it names.
    note: str | None
    noted_releases: frozenset[str] = frozenset()
    entries: Entries = field(default_factory=dict)
    ours: frozenset[str] = frozenset()
    published: Published | None = None
    origin: Origin | None = None
    releases: tuple[Release, ...] = ()

    @property
    def lost_releases(self) -> list[str]:
        """The releases that the branch once had, as it has not after being restored from an old copy."""
        return sorted(self.noted_releases - {release.name for release in self.releases})


@dataclass(frozen=True)
class PagesBranch:
    """A branch of a remote that holds the built site. One that cannot be that is refused at once."""

    git: Git
    remote: str
    name: str

    def __post_init__(self) -> None:
        _refuse_unusable(self.git)
        if self.remote.startswith("-") or self.git.ask("check-ref-format", self.ref) is None:
            raise refusal(self.label, "this is not a remote and a branch", "correct --remote or --branch")
        is_address = "/" in self.remote or ":" in self.remote
        if not is_address and self.git.ask("remote", "get-url", self.remote) is None:
            name = printable(self.remote)
            raise refusal(self.label, f"there is no remote {quoted(name)}", f"run `git remote add {name} URL`")
        if self.git.ask("symbolic-ref", "--quiet", "HEAD") == self.ref:
            raise refusal(self.label, "this branch is checked out here", "publish to a branch of its own")

    @property
    def ref(self) -> str:
        """The branch's full name."""
        return f"refs/heads/{self.name}"

    @property
    def label(self) -> str:
        """What messages call it. A remote that is given as a URL may hold a token, which is left out."""
        return f"{printable(self.remote)}/{self.name}"

    @property
    def url(self) -> str:
        """The address of its remote."""
        return self.git.ask("remote", "get-url", self.remote) or self.remote

    def fetch(self) -> Head:
        """Fetch the branch, and read what is on it. An unreachable remote is an error, and never a missing branch."""
        wanted = (self.ref, note_ref(self.name))
        refs = self.git.remote_refs(self.remote, *wanted)
        commit, note = map(refs.get, wanted)
        if commit or note:
            self.git.must(*FETCH, self.remote, *[ref for ref in wanted if ref in refs])
        noted = releases_in(self.git.ask("cat-file", "commit", note) or "") if note else frozenset()
        if commit is None:
            return Head(None, note, noted)
        entries = self._entries_of(commit)
        ours = frozenset(os.fsdecode(self._read(commit, MANIFEST)).split("\n") if MANIFEST in entries else ())
        if self._holds_sources(commit, entries, ours):
            raise refusal(self.label, "this branch holds a project's sources", "publish to a branch of its own")
        if MANIFEST not in entries and addresses.REPORT_JSON not in entries:
            return Head(commit, note, noted, entries)
        if addresses.REPORT_JSON not in entries:
            problem = f"{addresses.REPORT_JSON} is gone, and the history with it"
            raise refusal(self.label, problem, "restore it from git")
        # Its format stands for the whole branch, so a later one is refused before other files can seem damaged.
        published = self.report_at(commit, addresses.REPORT_JSON)
        origin = self._stored(commit, ORIGIN_FILE, Origin) if ORIGIN_FILE in entries else None
        frozen = [path for path in entries.keys() - ours if path.split("/")[::2] == [RELEASES, RELEASE_FILE]]
        releases = tuple(self._stored(commit, path, Release) for path in frozen)
        return Head(commit, note, noted, entries, ours, published, origin, releases)

    def report_at(self, commit: str, path: str) -> Published:
        """Read a report.json on the branch."""
        return read_published(lambda ending: self._read(commit, path + ending), f"{self.label}:{path}")

    def refuse_if_deleted(self, head: Head) -> None:
        """Refuse to begin a history where the remote or this clone knows of an earlier one."""
        copy = f"refs/remotes/{self.remote}/{self.name}"
        has_copy = head.commit is None and self.git.has(f"{copy}:{addresses.REPORT_JSON}")
        if head.published or not (head.note or has_copy):
            return
        restore = "to restore it, push it from the clone that fetched it last"
        if has_copy:
            restore += f" (if that is this one, run `git push {self.remote} {copy}:{self.ref}`)"
        remedy = f"{restore}; to begin a new history, publish once with --start-over"
        raise refusal(self.label, "the site on this branch was deleted, and its history and releases with it", remedy)

    def commit(self, head: Head, entries: Entries, message: str) -> str:
        """Return a commit on top of the branch, with some files. It is signed if the user's git signs commits."""
        return self._commit_of(store_tree(self.git, head.commit, head.entries, entries), head.commit, message)

    def push(self, head: Head, commit: str) -> bool:
        """Push a commit, and return False if another publish got there first. It never forces."""
        # A file is most like the one next to it in git's order. Trying ten for each large index only takes time.
        done = self.git.run("-c", "pack.window=2", "push", "--quiet", self.remote, f"{commit}:{self.ref}")
        if done.returncode and self.git.remote_refs(self.remote, self.ref).get(self.ref) == head.commit:
            raise refusal(self.label, f"the push was refused ({complaint(done)})", "check that you may write to it")
        return not done.returncode

    def keep_note(self, head: Head, releases: Set[str]) -> None:
        """Bring the branch's note up to date, if the host takes such a ref."""
        if head.note and head.noted_releases == releases:
            return
        commit = self._commit_of(self.git.must("mktree").decode().strip(), head.note, note_message(releases))
        self.git.run("push", "--quiet", "--no-verify", self.remote, f"{commit}:{note_ref(self.name)}")

    def _commit_of(self, tree: str, parent: str | None, message: str) -> str:
        arguments = [tree, "-m", message]
        if parent:
            arguments += ["-p", parent]
        # Unlike `commit`, `commit-tree` does not look at this setting.
        if self.git.ask("config", "--type=bool", "commit.gpgSign") == "true":
            arguments.append("--gpg-sign")
        git = self.git
        if not git.ask("var", "GIT_COMMITTER_IDENT"):
            git = Git(git.folder, _AUTHOR)
        return git.must("commit-tree", *arguments).decode().strip()

    def _holds_sources(self, commit: str, entries: Entries, ours: frozenset[str]) -> bool:
        """Tell whether a branch has a project in any folder, or is one that the checked-out commit grew from."""
        for path in entries.keys() - ours:
            *folders, name = path.split("/")
            # A site that was deployed by other means may show such files as examples.
            is_in_a_site = folders and addresses.REPORT_JSON in entries
            if not is_in_a_site and (name in _CONFIG_FILES or DATA_FOLDER in folders):
                return True
        return MANIFEST not in entries and self.git.ask("merge-base", "--is-ancestor", commit, "HEAD") is not None

    def _entries_of(self, commit: str) -> Entries:
        listing = os.fsdecode(self.git.must("ls-tree", "-r", "-z", "--full-tree", commit))
        entries = {}
        for line in filter(None, listing.split("\0")):
            entry, _, path = line.partition("\t")
            entries[path] = entry
        return entries

    def _read(self, commit: str, path: str) -> bytes:
        return self.git.must("cat-file", "blob", f"{commit}:{path}")

    def _stored(self, commit: str, path: str, type_: type[Stored]) -> Stored:
        try:
            return msgspec.json.decode(self._read(commit, path), type=type_)
        except (msgspec.MsgspecError, UnicodeError) as error:
            raise refusal(f"{self.label}:{path}", f"it is damaged ({error})", "restore it from git") from error


def _refuse_unusable(git: Git) -> None:
    """Refuse a folder that git will not work in."""
    done = git.run("rev-parse", "--git-dir")
    # Git's sentence may be translated, but not the setting that it names.
    if b"safe.directory" in done.stderr:
        remedy = "if you trust that user, run `git config --global --add safe.directory` with the repository's path"
        raise refusal(".", f"git distrusts this folder, as another user owns it ({complaint(done)})", remedy)
    if done.returncode:
        raise refusal(".", "this is not a git repository", "publish from a clone, or upload what `build` makes")
