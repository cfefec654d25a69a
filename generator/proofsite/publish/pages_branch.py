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
from proofsite.model.wording import listed

# Lists the files that are ours. All others on the branch, such as CNAME, are kept.
MANIFEST = ".proofsite-files"
# MkDocs writes the day of the build into these, so a change in them alone is no news.
_DATED = {"sitemap.xml", "sitemap.xml.gz"}
_AUTHOR = {f"GIT_{role}_{key}": "proofsite" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")}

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
    git: Git
    remote: str
    name: str

    def __post_init__(self) -> None:
        if self.git.ask("rev-parse", "--git-dir") is None:
            raise refusal(".", "this is not a git repository", "publish from a clone, or upload what `build` makes")
        if self.remote.startswith("-") or self.git.ask("check-ref-format", self.ref) is None:
            raise refusal(self.label, "this is not a remote and a branch", "correct --remote or --branch")
        if not {"/", ":"} & set(self.remote) and self.git.ask("remote", "get-url", self.remote) is None:
            raise refusal(
                self.label, f"there is no remote {quoted(self.remote)}", f"run `git remote add {self.remote} URL`"
            )
        if self.git.ask("symbolic-ref", "--quiet", "HEAD") == self.ref:
            raise refusal(self.label, "this branch is checked out here", "publish to a branch of its own")

    @property
    def ref(self) -> str:
        return f"refs/heads/{self.name}"

    @property
    def label(self) -> str:
        # A remote given as a URL may hold a token.
        return f"{self.remote.rpartition('@')[2]}/{self.name}"

    def remote_commit(self) -> str | None:
        """An unreachable remote is an error. Taken for a missing branch, it would reset the history."""
        lines = self.git.must("ls-remote", self.remote, self.ref).decode().splitlines()
        return next((line.split()[0] for line in lines if line.endswith(f"\t{self.ref}")), None)

    def fetch(self) -> Head:
        commit = self.remote_commit()
        if commit is None:
            return Head(None, {}, set(), None)
        # With no ref to update, two fetches at once cannot get in each other's way.
        self.git.must("fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--refmap=", self.remote, self.ref)
        listing = _names(self.git.must("ls-tree", "-r", "-z", "--full-tree", commit))
        entries = {path: entry for entry, _, path in (line.partition("\t") for line in listing)}
        if CONFIG_FILE in entries or "mkdocs.yml" in entries:
            raise refusal(self.label, "this branch holds a project's sources", "publish to a branch of its own")
        if MANIFEST not in entries and addresses.REPORT_JSON not in entries:
            return Head(commit, entries, set(), None)
        if addresses.REPORT_JSON not in entries:
            raise refusal(
                self.label, f"{addresses.REPORT_JSON} is gone, and the history with it", "restore it from git"
            )
        ours = os.fsdecode(self._read(commit, MANIFEST)).split("\n") if MANIFEST in entries else []
        published = parse_published(self._read(commit, addresses.REPORT_JSON), f"{self.label}:{addresses.REPORT_JSON}")
        return Head(commit, entries, set(ours), published)

    def _read(self, commit: str, path: str) -> bytes:
        return self.git.must("cat-file", "blob", f"{commit}:{path}")

    def commit(self, head: Head, site: Path, message: str, whole_site: bool) -> str | None:
        """A commit on `head` with the files in `site`, or None if it would add nothing."""
        if whole_site:
            # Without this file, GitHub Pages drops every id that starts with an underscore.
            (site / ".nojekyll").touch()
            (site / MANIFEST).write_bytes(os.fsencode("".join(f"{path}\n" for path in _files_in(site))))
        new = self._stored(site)
        kept = {path: entry for path, entry in head.entries.items() if not (whole_site and path in head.ours)}
        if whole_site:
            self._refuse_overwriting(head, kept, new)
        entries = kept | new
        if {path for path, _ in entries.items() ^ head.entries.items()} <= _DATED:
            return None
        index = Git(self.git.folder, {"GIT_INDEX_FILE": str(site.with_name("index"))})
        lines = (f"{entry}\t{path}\0" for path, entry in entries.items())
        index.must(
            "-c", "core.splitIndex=false", "update-index", "-z", "--index-info", stdin=os.fsencode("".join(lines))
        )
        tree = index.must("write-tree").decode().strip()
        author = self.git if self.git.ask("var", "GIT_COMMITTER_IDENT") else Git(self.git.folder, _AUTHOR)
        parents = ["-p", head.commit] if head.commit else []
        return author.must("commit-tree", tree, *parents, "-m", message).decode().strip()

    def _stored(self, site: Path) -> Entries:
        paths = _files_in(site)
        listing = os.fsencode("".join(f"{(site / path).as_posix()}\n" for path in paths))
        objects = self.git.must("hash-object", "-w", "--no-filters", "--stdin-paths", stdin=listing).decode().split()
        return {path: f"100644 blob {name}" for path, name in zip(paths, objects, strict=True)}

    def _refuse_overwriting(self, head: Head, kept: Entries, new: Entries) -> None:
        # A report that was deployed by other means has no manifest, but is ours to take over.
        if head.published and MANIFEST not in head.entries:
            return
        folders = _folders(new)
        clashes = [path for path in kept if path in folders or new.get(path, kept[path]) != kept[path]]
        clashes = [
            path for path in clashes + sorted(_folders(kept) & new.keys()) if path not in (MANIFEST, ".nojekyll")
        ]
        if clashes:
            problem = (
                f"publishing would overwrite {listed(list(map(quoted, clashes)))}, which proofsite did not put there"
            )
            raise refusal(self.label, problem, "remove that from the branch, or publish to another")

    def push(self, head: Head, commit: str) -> bool:
        """False if another publish got there first. It never forces."""
        done = self.git.run("push", "--quiet", self.remote, f"{commit}:{self.ref}")
        if done.returncode and self.remote_commit() == head.commit:
            raise refusal(self.label, f"the push was refused ({complaint(done)})", "check that you may write to it")
        return not done.returncode


def _names(listing: bytes) -> list[str]:
    return os.fsdecode(listing).split("\0")[:-1]


def _files_in(site: Path) -> list[str]:
    paths = (os.path.join(folder, name) for folder, _, names in os.walk(site) for name in names)
    return sorted(path[len(str(site)) + 1 :].replace(os.sep, "/") for path in paths)


def _folders(paths: Iterable[str]) -> set[str]:
    return {
        path[:index]
        for path in set(map(addresses.folder_of, paths))
        for index, char in enumerate(path + "/")
        if char == "/"
    }
