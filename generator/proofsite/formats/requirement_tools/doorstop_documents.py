"""Doorstop's documents: the folders that have a `.doorstop.yml`, and the UIDs that name their items."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from proofsite.files.data_file import DataFile
from proofsite.files.tree import Tree, child, text_of
from proofsite.model.problems import refusal

SETTINGS_FILE = ".doorstop.yml"
_SKIP_FILE = ".doorstop.skip"
_SKIP_ALL_FILE = ".doorstop.skip-all"
# The outline that `doorstop reorder` writes.
_INDEX_FILE = "index.yml"

_INCLUDE = re.compile(r"""^[^#\n]*!include\s+(?:"([^"\n]+)"|'([^'\n]+)'|([^\s,\]}]+))""", re.MULTILINE)
_UID_WITH_SEPARATOR = re.compile(r"([\w.-]+)[-_.](\w+)")
_UID_WITH_NONE = re.compile(r"([\w.-]*[^\W\d])(\d+)")


@dataclass(frozen=True)
class Document:
    """A folder of items. Those that lie in no document have the default one."""

    prefix: str = ""
    parent: str = ""
    item_endings: tuple[str, ...] = ()
    is_skipped: bool = False
    # Its settings, what they include, and its outline.
    side_files: frozenset[Path] = frozenset()

    def has_item(self, file: DataFile) -> bool:
        """Tell whether a file in its folder is named as its items are."""
        if file.ending not in self.item_endings or split_uid(file.path.stem) is None:
            return False
        return file.path.stem.casefold().startswith(self.prefix.casefold())


class Documents:
    """Finds the documents that files lie in, and reads each once."""

    def __init__(self) -> None:
        self._by_folder: dict[Path, Document] = {}

    def around(self, file: DataFile) -> Document:
        """Return the nearest document that a file lies in."""
        folder = file.path.parent
        if folder not in self._by_folder:
            self._by_folder[folder] = _nearest(file)
        return self._by_folder[folder]


def split_uid(uid: str) -> tuple[str, str] | None:
    """Return a UID's prefix and its number or name, or None if it is no UID. A number has no leading zeros."""
    match = _UID_WITH_SEPARATOR.fullmatch(uid) or _UID_WITH_NONE.fullmatch(uid)
    if match is None:
        return None
    prefix, rest = match.groups()
    if rest.isdecimal():
        rest = rest.lstrip("0") or "0"
    return prefix, rest


def uid_key(uid: str) -> tuple[str, str]:
    """Return what Doorstop compares a UID by, so that `REQ001`, `req1` and `REQ-01` are one."""
    prefix, rest = split_uid(uid) or (uid, "")
    return prefix.casefold(), rest


def depths_of(documents: Iterable[Document]) -> dict[Document, int]:
    """Return how many documents stand above each."""
    distinct = list(dict.fromkeys(documents))
    parents = {document.prefix.casefold(): document.parent.casefold() for document in distinct}
    depths = {}
    for document in distinct:
        above: set[str] = set()
        prefix = document.parent.casefold()
        while prefix and prefix not in above:
            above.add(prefix)
            prefix = parents.get(prefix, "")
        depths[document] = len(above)
    return depths


def _nearest(file: DataFile) -> Document:
    # Only the folders that its name shows are looked at, so nothing above the project counts.
    folders = list(zip(file.path.parents, PurePosixPath(file.name).parents, strict=False))
    for number, (folder, shown) in enumerate(folders):
        if (folder / SETTINGS_FILE).is_file():
            settings = DataFile(folder / SETTINGS_FILE, str(shown / SETTINGS_FILE)).read_as(file.encoding)
            is_all_skipped = any((above / _SKIP_ALL_FILE).is_file() for above, _ in folders[number:])
            return _document(settings, is_all_skipped or (folder / _SKIP_FILE).is_file())
    return Document()


def _document(file: DataFile, is_skipped: bool) -> Document:
    settings = _settings_in(file)
    item_endings: tuple[str, ...] = (".yml", ".yaml")
    if text_of(child(settings, "itemformat")) == "markdown":
        item_endings = (".md",)
    return Document(
        prefix=text_of(child(settings, "prefix")),
        parent=text_of(child(settings, "parent")),
        item_endings=item_endings,
        is_skipped=is_skipped,
        side_files=frozenset([*_with_included(file), file.path.with_name(_INDEX_FILE).resolve()]),
    )


def _settings_in(file: DataFile) -> Tree:
    settings = child(file.tree, "settings")
    if isinstance(settings, str) and settings in _included_names(file):
        settings = _beside(file, settings).tree
    if not isinstance(settings, dict):
        raise refusal(file.name, "this Doorstop document has no `settings`", "give it `settings`, with a `prefix`")
    return settings


def _with_included(settings: DataFile) -> set[Path]:
    """Return the paths of some settings and of all that they `!include`, at any depth."""
    paths: set[Path] = set()
    waiting = [settings]
    while waiting:
        file = waiting.pop()
        if file.path.is_file() and file.path.resolve() not in paths:
            paths.add(file.path.resolve())
            waiting += [_beside(file, name) for name in _included_names(file)]
    return paths


def _included_names(file: DataFile) -> list[str]:
    return ["".join(spellings) for spellings in _INCLUDE.findall(file.text)]


def _beside(file: DataFile, name: str) -> DataFile:
    shown = posixpath.normpath(posixpath.join(posixpath.dirname(file.name), name))
    return DataFile(file.path.parent / name, shown).read_as(file.encoding, ".yml")
