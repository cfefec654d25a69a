"""The entries under `renamed`: each is of an id, a group or a source."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from msgspec import field
from msgspec.structs import replace

from proofsite.config.sections import Name, Section, Word
from proofsite.model.facts import Renames
from proofsite.model.moves import Move


class Rename(Section, frozen=True, kw_only=True):
    """A name that changed, so that its address redirects and its history goes on."""

    source: Name
    old: Name = field(name="from", default="")
    to: Name = ""
    group: Word = ""
    to_group: Word = ""
    to_source: Name = ""

    @property
    def is_whole(self) -> bool:
        """Whether it has just the keys that rename one thing."""
        if self.to_source:
            return not (self.old or self.to or self.group or self.to_group)
        if self.old or self.to:
            return bool(self.old and self.to)
        return bool(self.group and self.to_group)


def sources_now(renames: Sequence[Rename], sources: Collection[str]) -> Callable[[str], str]:
    """Return a function that gives a source's name after all its renames. One of today's `sources` keeps its own."""
    steps = {rename.source: rename.to_source for rename in renames if rename.to_source}
    return lambda name: _last_name(name, steps, sources)


def of_ids(renames: Sequence[Rename], sources: Collection[str]) -> dict[int, Rename]:
    """Return the entries about ids by their position, each with the name that its source has now."""
    entries = {index: rename for index, rename in enumerate(renames) if rename.old}
    if not any(rename.to_source for rename in renames):
        return entries
    source_now = sources_now(renames, sources)
    return {index: replace(each, source=source_now(each.source)) for index, each in entries.items()}


def final_ids(renames: Collection[Rename]) -> Renames:
    """Return the id that each old one has after all its renames, by its source and that old id."""
    steps = {(rename.source, rename.old): rename.to for rename in renames}
    final = {}
    for (source, old), name in steps.items():
        seen = {old}
        while (source, name) in steps and name not in seen:
            seen.add(name)
            name = steps[source, name]
        final[source, old] = name
    return final


def moves_in(renames: Sequence[Rename], groups: Mapping[str, Collection[str]]) -> Iterator[Move]:
    """Yield the renames of sources and groups whose old name is gone. `groups` has each source's, in lower case."""
    steps: dict[str, dict[str, Rename]] = {}
    source_now = sources_now(renames, groups)
    for rename in renames:
        source = source_now(rename.source)
        if rename.to_source and source != rename.source:
            yield Move(source=rename.source, to=source)
        elif rename.to_group and not rename.old:
            steps.setdefault(source, {})[rename.group.casefold()] = rename
    for source, own in steps.items():
        following = {old: rename.to_group.casefold() for old, rename in own.items()}
        spellings = {rename.to_group.casefold(): rename.to_group for rename in own.values()}
        for old, rename in own.items():
            last = _last_name(old, following, groups.get(source, ()))
            if last != old:
                yield Move(source=source, group=rename.group, to=spellings[last])


def _last_name(name: str, steps: Mapping[str, str], live: Collection[str]) -> str:
    seen = set()
    while name in steps and name not in live and name not in seen:
        seen.add(name)
        name = steps[name]
    return name
