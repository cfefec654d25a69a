"""The pages branch, read and written with git's plumbing so that the working tree and index stay untouched."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from proofsite.config.project import CONFIG_FILE
from proofsite.files.git import Git, complaint
from proofsite.history.loading import parse_published
from proofsite.model import addresses
from proofsite.model.problems import quoted, refusal
from proofsite.model.published import Published
from proofsite.model.web_addresses import printable
from proofsite.model.wording import listed

# Lists the files that are ours. All others on the branch, such as CNAME, are kept.
MANIFEST = ".proofsite-files"
# Without this file, GitHub Pages drops every id that starts with an underscore.
_NO_JEKYLL = ".nojekyll"
# MkDocs writes the day of the build into these, so a change in them alone is no news.
_DATED = {"sitemap.xml", "sitemap.xml.gz"}
_AUTHOR = dict.fromkeys(
    ("GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL"), "proofsite"
)

Entries = dict[str, str]  # path, and its mode and object


@dataclass(frozen=True)
class Head:
    """The branch as the remote has it. With no commit, it does not exist yet."""

    commit: str | None
    entries: Entries
    ours: set[str]
    published: Published | None


@dataclass(frozen=True)
class PagesBranch:
    """A branch of a remote that holds the built site. One that cannot be that is refused at once."""

    git: Git
    remote: str
    name: str

    def __post_init__(self) -> None:
        if self.git.ask("rev-parse", "--git-dir") is None:
            raise refusal(".", "this is not a git repository", "publish from a clone, or upload what `build` makes")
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

    def remote_commit(self) -> str | None:
        """Return the branch's commit. An unreachable remote is an error, since no branch would mean no history."""
        for line in self.git.must("ls-remote", self.remote, self.ref).decode().splitlines():
            commit, _, ref = line.partition("\t")
            if ref == self.ref:
                return commit
        return None

    def fetch(self) -> Head:
        """Fetch the branch, and read the report on it. A branch with a project's sources is refused."""
        commit = self.remote_commit()
        if commit is None:
            return Head(None, {}, set(), None)
        # With no ref to update, two fetches at once cannot get in each other's way.
        self.git.must("fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--refmap=", self.remote, self.ref)
        entries = self._entries_of(commit)
        if CONFIG_FILE in entries or "mkdocs.yml" in entries:
            raise refusal(self.label, "this branch holds a project's sources", "publish to a branch of its own")
        if MANIFEST not in entries and addresses.REPORT_JSON not in entries:
            return Head(commit, entries, set(), None)
        if addresses.REPORT_JSON not in entries:
            problem = f"{addresses.REPORT_JSON} is gone, and the history with it"
            raise refusal(self.label, problem, "restore it from git")
        ours: set[str] = set()
        if MANIFEST in entries:
            ours.update(os.fsdecode(self._read(commit, MANIFEST)).split("\n"))
        published = parse_published(self._read(commit, addresses.REPORT_JSON), f"{self.label}:{addresses.REPORT_JSON}")
        return Head(commit, entries, ours, published)

    def commit(self, head: Head, site: Path, message: str, whole_site: bool) -> str | None:
        """Return a commit on `head` with the files in `site`, or None if it would add nothing.

        With `whole_site`, those of our files that `site` lacks are removed.
        """
        entries = self._with_whole_site(head, site) if whole_site else head.entries | self._stored(site)
        changed = {path for path, _ in entries.items() ^ head.entries.items()}
        if changed <= _DATED:
            return None
        index = Git(self.git.folder, {"GIT_INDEX_FILE": str(site.with_name("index"))})
        listing = os.fsencode("".join(f"{entry}\t{path}\0" for path, entry in entries.items()))
        index.must("-c", "core.splitIndex=false", "update-index", "-z", "--index-info", stdin=listing)
        arguments = [index.must("write-tree").decode().strip(), "-m", message]
        if head.commit:
            arguments += ["-p", head.commit]
        git = self.git
        if not git.ask("var", "GIT_COMMITTER_IDENT"):
            git = Git(git.folder, _AUTHOR)
        return git.must("commit-tree", *arguments).decode().strip()

    def push(self, head: Head, commit: str) -> bool:
        """Push a commit, and return False if another publish got there first. It never forces."""
        done = self.git.run("push", "--quiet", self.remote, f"{commit}:{self.ref}")
        if done.returncode and self.remote_commit() == head.commit:
            raise refusal(self.label, f"the push was refused ({complaint(done)})", "check that you may write to it")
        return not done.returncode

    def _entries_of(self, commit: str) -> Entries:
        listing = os.fsdecode(self.git.must("ls-tree", "-r", "-z", "--full-tree", commit))
        entries = {}
        for line in filter(None, listing.split("\0")):
            entry, _, path = line.partition("\t")
            entries[path] = entry
        return entries

    def _read(self, commit: str, path: str) -> bytes:
        return self.git.must("cat-file", "blob", f"{commit}:{path}")

    def _with_whole_site(self, head: Head, site: Path) -> Entries:
        """Return the files that are not ours, with a whole site and its manifest."""
        (site / _NO_JEKYLL).touch()
        (site / MANIFEST).write_bytes(os.fsencode("".join(f"{path}\n" for path in _files_in(site))))
        new = self._stored(site)
        theirs = {path: entry for path, entry in head.entries.items() if path not in head.ours}
        # A report that was deployed by other means has no manifest, but is ours to take over.
        if MANIFEST in head.entries or not head.published:
            self._refuse_overwriting(theirs, new)
        return theirs | new

    def _stored(self, site: Path) -> Entries:
        paths = _files_in(site)
        listing = os.fsencode("".join(f"{(site / path).as_posix()}\n" for path in paths))
        objects = self.git.must("hash-object", "-w", "--no-filters", "--stdin-paths", stdin=listing).decode().split()
        return {path: f"100644 blob {name}" for path, name in zip(paths, objects, strict=True)}

    def _refuse_overwriting(self, theirs: Entries, new: Entries) -> None:
        new_folders = _folders_of(new)
        clashes = []
        for path, entry in theirs.items():
            if path in new_folders or new.get(path, entry) != entry:
                clashes.append(path)
        clashes += sorted(_folders_of(theirs) & new.keys())
        names = [quoted(path) for path in clashes if path not in (MANIFEST, _NO_JEKYLL)]
        if names:
            problem = f"publishing would overwrite {listed(names)}, which proofsite did not put there"
            raise refusal(self.label, problem, "remove that from the branch, or publish to another")


def _files_in(site: Path) -> list[str]:
    paths = []
    for folder, _, names in os.walk(site):
        for name in names:
            path = os.path.join(folder, name).removeprefix(f"{site}{os.sep}")
            paths.append(path.replace(os.sep, "/"))
    return sorted(paths)


def _folders_of(paths: Iterable[str]) -> set[str]:
    """Return every folder that any of the paths is in, at any depth."""
    folders = set()
    for path in paths:
        folder = addresses.folder_of(path)
        while folder and folder not in folders:
            folders.add(folder)
            folder = addresses.folder_of(folder)
    return folders
