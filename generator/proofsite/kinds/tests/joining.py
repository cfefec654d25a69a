"""The cases in a source's files to one item for each test, with a group and an id that no other test has."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from proofsite.kinds.reader import SourceReader
from proofsite.kinds.tests import spelling
from proofsite.kinds.tests.cases import file_of, worst_of
from proofsite.model.digests import digest
from proofsite.model.facts import DEFAULT_GROUP, Item, SourceFacts
from proofsite.model.grouping import grouped
from proofsite.model.wording import joined

# unittest-xml-reporting puts the time of the run in each suite's name, which would move every address on every run.
_TIMESTAMP = re.compile(r"-\d{14}$")


class _Identity(NamedTuple):
    """What makes two cases runs of the same test."""

    suites: tuple[str, ...]
    classname: str
    name: str
    # Only where tests in several files agree in all the rest.
    file: str = ""


class _Name(NamedTuple):
    group: str
    id: str

    @property
    def address(self) -> tuple[str, str]:
        """What must differ between two tests. Groups compare in any letter case."""
        return self.group.casefold(), self.id


def joined_by_name(reader: SourceReader, source: SourceFacts) -> SourceFacts:
    """Return the source with the runs of each test joined."""
    cases = {}
    for identity, alike in grouped(source.items, _identity_of).items():
        for file, own in _by_file(alike).items():
            cases[identity._replace(file=file) if file else identity] = own
    names = _distinct_names(sorted(cases))
    tests = [_joined(cases[identity], identity, name) for identity, name in names.items()]
    return replace(source, items=tuple(tests))


def joined_runs(rows: Sequence[Item]) -> Item:
    """Return one test with the runs of several rows that have its group and id."""
    results = tuple(result for row in rows for result in row.results)
    worst = worst_of(results)
    return replace(
        rows[0],
        status=worst.word,
        place=worst.place,
        results=results,
        other_files=tuple(result.place.file for result in results),
        kept_verdict=None,
        link_keys=tuple(key for row in rows for key in row.link_keys),
    )


def _identity_of(case: Item) -> _Identity:
    suites = _without_timestamps(case.outline)
    result = case.results[0]
    classname = result.private("classname")
    if not classname and not any(suites):
        classname = result.private("file")
    return _Identity(suites, classname, case.id)


@lru_cache(maxsize=256)
def _without_timestamps(suites: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(_TIMESTAMP.sub("", suite) for suite in suites)


def _by_file(cases: list[Item]) -> dict[str, list[Item]]:
    """Part cases of one name by the file of their test, if they surely have several."""
    if len(cases) > 1 and cases[0].results[0].private("file"):
        by_file = grouped(cases, lambda case: file_of(case.results[0]).replace("\\", "/").removeprefix("./"))
        # A path in another checkout may be the same file.
        if len(by_file) > 1 and all(file and not spelling.of_path(file).is_absolute for file in by_file):
            return by_file
    return {"": cases}


def _distinct_names(identities: list[_Identity]) -> dict[_Identity, _Name]:
    """Return a name for each test: its short one, unless that would make two tests one."""
    names = {identity: _short_name(identity) for identity in identities}
    uses = Counter(name.address for name in names.values())
    taken = set(uses)
    for identity, name in names.items():
        if uses[name.address] > 1:
            names[identity] = _full_name(identity, name.group, taken)
            taken.add(names[identity].address)
    return names


def _short_name(identity: _Identity) -> _Name:
    # pytest puts everything in one suite of that name, so its modules and classes make better groups.
    suites = [suite for suite in identity.suites if suite not in ("", "pytest")]
    group = suites[-1] if suites else identity.classname or DEFAULT_GROUP
    if identity.classname in ("", group, identity.name):
        return _Name(group, identity.name)
    return _Name(group, f"{identity.classname}::{identity.name}")


def _full_name(identity: _Identity, group: str, taken: set[tuple[str, str]]) -> _Name:
    full = joined("::", *identity.suites, identity.classname, identity.name)
    if identity.file:  # By a hash, since the file may be a hidden field.
        full += f" ({digest(identity.file, 6)})"
    name, copies = _Name(group, full), 1
    while name.address in taken:
        copies += 1
        name = _Name(group, f"{full} ({copies})")
    return name


def _joined(cases: list[Item], identity: _Identity, name: _Name) -> Item:
    results = [case.results[0] for case in cases]
    worst = worst_of(results)
    suite = identity.suites[-1] if identity.suites else ""
    return Item(
        source=cases[0].source,
        group=name.group,
        id=name.id,
        status=worst.word,
        outline=identity.suites,
        place=worst.place,
        known={"suite": suite, "classname": worst.private("classname"), "file": worst.private("file")},
        fields={},
        results=tuple(results),
        other_files=tuple(result.place.file for result in results),
    )
