"""A report.json of format 1, as one of today's format. Only what is in memory changes, and never the stored file.

Format 2 has every key of format 1, with the same meaning. What a report never stored stays empty: one of 0.1.0 has no
hashes of claims or settings, no parents of commits and no kept results.
"""

from typing import Any

import msgspec
from msgspec.structs import replace

from proofsite.model.claims import hash_of_pairs
from proofsite.model.digests import digest
from proofsite.model.published import FORMAT, Published, PublishedItem

_HIDDEN = "(hidden "

_Object = dict[str, Any]


def from_format_1(text: str) -> Published:
    """Read a report of format 1. It gets today's number, since `publish` may write it back with one more run."""
    try:
        report = msgspec.json.decode(text, type=Published)
    except msgspec.ValidationError:
        # This takes several times the memory, and few reports need it.
        report = msgspec.convert(_with_todays_shapes(msgspec.json.decode(text, type=_Object)), Published)
    plans = {source.name for source in report.sources if source.kind == "plan"}
    items = tuple(_with_gate(item) if item.source in plans else item for item in report.items)
    return replace(report, format=FORMAT, items=items)


def _with_gate(task: PublishedItem) -> PublishedItem:
    """Return a task with the keys of its links. 0.1.0 stored only their names, or `(hidden KEY)` for each."""
    if task.claim:
        return task
    keys = []
    for name in task.fields.get("test_names", "").splitlines():
        if name.startswith(_HIDDEN):
            keys.append(name.removeprefix(_HIDDEN).removesuffix(")"))
        else:
            keys.append(digest(name))
    return replace(task, gate=tuple(keys))


def _with_todays_shapes(report: _Object) -> _Object:
    """Rewrite the two keys that had another type at first: an item's `records`, and the `tests` of a kept claim."""
    timelines = _objects(report.get("history"), "trails")
    for item in [*_objects(report, "items"), *[timeline.get("last") for timeline in timelines]]:
        # A hash of them all, which names no record. Their failures are under `broken`.
        if isinstance(item, dict) and isinstance(item.get("records"), str):
            del item["records"]
    for source in _objects(report.get("kept"), "sources"):
        test_files = {}
        for claim in _objects(source, "claims"):
            if isinstance(hashes := claim.get("tests"), dict):
                key = hash_of_pairs(hashes)
                test_files[key] = hashes
                claim["tests"] = [key]
        source.setdefault("test_files", test_files)
    return report


def _objects(parent: object, key: str) -> list[_Object]:
    """Return the objects that are listed under a key. Anything else is damage, which the check of types then names."""
    if not isinstance(parent, dict) or not isinstance(parent.get(key), list):
        return []
    return [each for each in parent[key] if isinstance(each, dict)]
