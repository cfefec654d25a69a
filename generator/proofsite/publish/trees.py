"""The files that the pages branch is to have: a new site or a few changed files, beside those that must stay."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from proofsite.model import addresses
from proofsite.model.branch_files import ORIGIN_FILE
from proofsite.model.problems import quoted, refusal
from proofsite.model.wording import listed
from proofsite.publish.objects import store_files
from proofsite.publish.pages_branch import MANIFEST, Entries, Head, PagesBranch, file_entry
from proofsite.publish.sizes import refuse_large_files, split_if_large

# Without this file, GitHub Pages drops every id that starts with an underscore.
_NO_JEKYLL = ".nojekyll"
_ALWAYS_OURS = (MANIFEST, ORIGIN_FILE, _NO_JEKYLL, addresses.RELEASE_LIST)
# MkDocs writes the day of the build into these, so a change in them alone is no news.
_DATED = {"sitemap.xml", "sitemap.xml.gz"}


@dataclass(frozen=True)
class Tree:
    """The next state of a branch."""

    branch: PagesBranch
    head: Head
    entries: Entries
    # Of the files that were just built.
    sizes: dict[str, int]

    @property
    def is_news(self) -> bool:
        """Whether it is worth a commit."""
        return not {path for path, _ in self.entries.items() ^ self.head.entries.items()} <= _DATED

    @property
    def files_and_folders(self) -> int:
        """How many it has of both."""
        return len(self.entries) + len(_folders_of(self.entries))

    def size(self) -> int:
        """Return the bytes of all its files."""
        kept = [entry.split() for path, entry in self.entries.items() if path not in self.sizes]
        listing = "".join(f"{name}\n" for _, sort, name in kept if sort == "blob").encode()
        sizes = self.branch.git.must("cat-file", "--batch-check=%(objectsize)", stdin=listing).split()
        return sum(self.sizes.values()) + sum(map(int, sizes))

    def with_release(self, folder: Path) -> "Tree":
        """Return it with the files in a folder, which no later publish will touch."""
        sizes = _sizes_in(folder)
        new = _stored(self.branch, folder, sizes)
        if names := [quoted(path) for path in _clashes(self.entries, new)]:
            problem = f"the release would overwrite {listed(names)}, which the site has"
            raise refusal(self.branch.label, problem, "choose another name for it")
        return Tree(self.branch, self.head, self.entries | new, self.sizes | sizes)


def with_whole_site(branch: PagesBranch, head: Head, site: Path, unchanged: Mapping[str, int]) -> Tree:
    """Return a branch with a site in place of all our files. `unchanged` has the sizes of those not in its folder."""
    (site / _NO_JEKYLL).touch()
    theirs = {path: entry for path, entry in head.entries.items() if path not in head.ours and not _is_part(path)}
    new, sizes = _with_manifest(branch, site, others=set(unchanged))
    new |= {path: head.entries[path] for path in unchanged}
    sizes |= unchanged
    # A report that was deployed by other means has no manifest, but is ours to take over.
    if MANIFEST in head.entries or not head.published:
        _refuse_overwriting(branch, head, [path for path in _clashes(theirs, new) if path not in _ALWAYS_OURS])
    return Tree(branch, head, theirs | new, sizes)


def with_files(branch: PagesBranch, head: Head, site: Path) -> Tree:
    """Return a branch with a few files of its site written again, among them report.json."""
    kept = {path: entry for path, entry in head.entries.items() if not _is_part(path)}
    others = kept.keys() & head.ours if MANIFEST in head.entries else None
    new, sizes = _with_manifest(branch, site, others)
    return Tree(branch, head, kept | new, sizes)


def _with_manifest(branch: PagesBranch, site: Path, others: set[str] | None) -> tuple[Entries, dict[str, int]]:
    """Store a folder's files, and unless `others` is None a manifest of those and the others."""
    split_if_large(site / addresses.REPORT_JSON)
    sizes = _sizes_in(site)
    if others is not None:
        manifest = os.fsencode("".join(f"{path}\n" for path in sorted(others.union(sizes) - {MANIFEST})))
        sizes[MANIFEST] = (site / MANIFEST).write_bytes(manifest)
    return _stored(branch, site, sizes), sizes


def _is_part(path: str) -> bool:
    return path.startswith(f"{addresses.REPORT_JSON}.") and path.rpartition(".")[2].isdigit()


def _stored(branch: PagesBranch, folder: Path, sizes: dict[str, int]) -> Entries:
    refuse_large_files(sizes)
    objects = store_files(branch.git, folder, sizes)
    return {path: file_entry(name) for path, name in zip(sizes, objects, strict=True)}


def _clashes(old: Entries, new: Entries) -> list[str]:
    """Return the old files that new ones would replace, and the old folders."""
    new_folders = _folders_of(new)
    files = [path for path, entry in old.items() if path in new_folders or new.get(path, entry) != entry]
    return files + sorted(_folders_of(old) & new.keys())


def _refuse_overwriting(branch: PagesBranch, head: Head, paths: list[str]) -> None:
    frozen = tuple(f"releases/{release.name}/" for release in head.releases)
    if names := [quoted(path) for path in paths if path.startswith(frozen)]:
        problem = f"a page of your docs would overwrite {listed(names)}, which is a release"
        raise refusal(branch.label, problem, "move or rename that page")
    if paths:
        problem = f"publishing would overwrite {listed(list(map(quoted, paths)))}, which proofsite did not put there"
        raise refusal(branch.label, problem, "remove that from the branch, or publish to another")


def _sizes_in(site: Path) -> dict[str, int]:
    sizes = {}
    for folder, _, names in os.walk(site):
        for name in names:
            file = os.path.join(folder, name)
            sizes[file.removeprefix(f"{site}{os.sep}").replace(os.sep, "/")] = os.path.getsize(file)
    return sizes


def _folders_of(paths: Iterable[str]) -> set[str]:
    """Return every folder that any of the paths is in, at any depth."""
    folders = set()
    for path in paths:
        folder = addresses.folder_of(path)
        while folder and folder not in folders:
            folders.add(folder)
            folder = addresses.folder_of(folder)
    return folders
