"""Doorstop: a file for each requirement, in a folder for each document."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec.structs import replace

from proofsite.files.data_file import DataFile, matching
from proofsite.files.layout import Layout, Record, Records
from proofsite.files.records import as_records
from proofsite.files.tree import Tree, name_key, text_of
from proofsite.formats.format import Format, Sample
from proofsite.formats.requirement_tools.doorstop_documents import Document, Documents, depths_of, split_uid, uid_key
from proofsite.formats.requirement_tools.doorstop_items import (
    DoorstopItem,
    looks_cut_off,
    looks_like_an_item,
    read_item,
)
from proofsite.formats.requirement_tools.tool_records import as_list, parents_column, with_own_fields
from proofsite.kinds.reader import SourceReader
from proofsite.kinds.requirements.rows import INACTIVE, NOT_NORMATIVE, SKIPPED
from proofsite.model.grouping import grouped
from proofsite.model.problems import Place

_MARKERS = (".doorstop.yml", ".doorstop.skip", ".doorstop.skip-all")
# These become built-in fields or flags, or are hashes. They are passed on only to a mapping that names them.
_READ_KEYS = ("active", "derived", "header", "links", "normative", "reviewed")


class _Uids:
    """The UIDs of a source's items, and then of the items in the project's other sources."""

    def __init__(self, reader: SourceReader, items: Iterable[DoorstopItem]) -> None:
        self._reader = reader
        self._own = grouped((item.uid for item in items), uid_key)

    def as_spelt(self, link: str) -> str:
        """Return the UID that a link means, as its file spells it. A link that means none or several stays as it is."""
        uids = self._own.get(uid_key(link))
        if uids is None:
            uids = [file.path.stem for file in self._elsewhere.get(uid_key(link), ()) if looks_like_an_item(file)]
        if len(set(uids)) == 1:
            return uids[0]
        return link

    @cached_property
    def _elsewhere(self) -> dict[tuple[str, str], list[DataFile]]:
        project = self._reader.project
        files = []
        for name, options in project.config.sources.items():
            if name != self._reader.name and options.kind == FORMAT.kind:
                for pattern in options.path:
                    files += matching(project.root, pattern)
        return grouped(files, lambda file: uid_key(file.path.stem))


def _recognises(sample: Sample) -> bool:
    file = sample.file
    if file.path.name in _MARKERS or looks_like_an_item(file) or looks_cut_off(file):
        return True
    # An item that is cut off or written by hand is known by where it lies.
    document = Documents().around(file)
    return document.has_item(file) or file.path.resolve() in document.side_files


def _records(reader: SourceReader, files: Sequence[DataFile], layout: Layout) -> dict[DataFile, Records]:
    items = _in_order(_without_skipped_copies(_items_in(reader, files)))
    uids = _Uids(reader, (item for item, _ in items))
    records = {}
    for item, document in items:
        with reader.problems.gathered():
            records[item.file] = Records([_record(reader, item, document, uids, layout)])
    return records


def _items_in(reader: SourceReader, files: Sequence[DataFile]) -> list[tuple[DoorstopItem, Document]]:
    """Return each item with its document. The files that only describe a document are passed over."""
    documents = Documents()
    homes: dict[DataFile, Document] = {}
    for file in files:
        with reader.problems.gathered():
            homes[file] = documents.around(file)
    side_files = {path for document in set(homes.values()) for path in document.side_files}
    item_files = [file for file in homes if file.path.name not in _MARKERS and file.path.resolve() not in side_files]
    if homes and not item_files:
        problem = "this describes a Doorstop document, and the source has none of its items"
        reader.problems.add(Place(files[0].name), problem, "name them too, with a `path` such as reqs/**/*.yml")
    items = []
    for file in item_files:
        with reader.problems.gathered():
            items.append((read_item(file), homes[file]))
    return items


def _without_skipped_copies(items: list[tuple[DoorstopItem, Document]]) -> list[tuple[DoorstopItem, Document]]:
    """Leave out the items of skipped documents whose UID another item has, as in an archive of old versions."""
    kept = [(item, document) for item, document in items if not document.is_skipped]
    taken = {uid_key(item.uid) for item, _ in kept}
    for item, document in items:
        if uid_key(item.uid) not in taken:
            taken.add(uid_key(item.uid))
            kept.append((item, document))
    return kept


def _in_order(items: list[tuple[DoorstopItem, Document]]) -> list[tuple[DoorstopItem, Document]]:
    """Return the items of parent documents first, and those of one document by their levels."""
    depths = depths_of(document for _, document in items)

    def position(entry: tuple[DoorstopItem, Document]) -> tuple[int, str, list[tuple[int, str]], str]:
        item, document = entry
        return depths[document], _group_of(item, document), item.level, item.uid

    return sorted(items, key=position)


def _group_of(item: DoorstopItem, document: Document) -> str:
    if document.prefix:
        return document.prefix
    prefix, _ = split_uid(item.uid) or ("", "")
    return prefix


def _record(reader: SourceReader, item: DoorstopItem, document: Document, uids: _Uids, layout: Layout) -> Record:
    own = {name: value for name, value in item.attributes.items() if name not in _READ_KEYS or layout.reads(name)}
    if item.is_on("derived", default=False):
        own["derived"] = "true"
    if "references" in own:
        own["references"] = item.references()
    column = parents_column(reader)
    parents: list[Tree] = [uids.as_spelt(link) for link in item.links()]
    if column != "links":
        parents += as_list(own.get(column))
    own.pop(column, None)
    built_in: dict[str, Tree] = {
        "id": item.uid,
        "group": _group_of(item, document),
        "title": text_of(item.attributes.get("header")) or own.pop("title", ""),
        column: parents,
    }
    values = with_own_fields(built_in, own)
    # Only some items may have an attribute, and a mapping that needs it looks in each file.
    for name in layout.status:
        if name_key(name) not in map(name_key, values):
            values[name] = ""
    (record,) = as_records([values], item.file.name, layout, lambda _: 1)
    return replace(record, flags=_reasons_to_exclude(item, document))


def _reasons_to_exclude(item: DoorstopItem, document: Document) -> tuple[str, ...]:
    reasons = []
    if not item.is_on("active", default=True):
        reasons.append(INACTIVE)
    if not item.is_on("normative", default=True):
        reasons.append(NOT_NORMATIVE)
    if document.is_skipped:
        reasons.append(SKIPPED)
    return tuple(reasons)


FORMAT = Format(
    name="doorstop",
    kind="requirements",
    endings=(".yml", ".yaml", ".md", ".markdown", ".skip", ".skip-all"),
    recognises=_recognises,
    joint_records=_records,
)
