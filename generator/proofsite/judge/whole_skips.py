"""The skip of a whole file or class has no pass of its own. It yields to the tests in it, from any run or record."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from proofsite.kinds.catalog import kind_named
from proofsite.kinds.kind import Inside, Kind
from proofsite.model.digests import digest
from proofsite.model.facts import LEFT_OUT, Item, Key, ProjectFiles, Recorded, SkippedWhole
from proofsite.model.grouping import grouped
from proofsite.model.report import JudgedItem, Source


class WholeSkips:
    """Holds the skips of a link against its other tests."""

    def __init__(self, sources: Sequence[Source], project_files: ProjectFiles) -> None:
        self._kinds = {source.name: kind_named(source.kind) for source in sources}
        self._project_files = project_files
        self._wholes: dict[Key, SkippedWhole] = {}

    def without_answered(self, items: Sequence[JudgedItem], records: Sequence[Recorded] = ()) -> list[JudgedItem]:
        """Return a link's items without the skips of wholes whose tests passed in a run, or are on some records."""
        skips = grouped(filter(self._is_skip_of_whole, items), lambda skip: skip.source)
        if not skips:
            return list(items)
        passes = grouped([item for item in items if item.verdict == "verified"], lambda item: item.source)
        answered = set()
        for source, own in skips.items():
            contents = {name: self._kinds[source].contents_of(passed) for name, passed in passes.items()}
            answered |= {skip.key for skip in own if self._is_answered(skip, contents, records)}
        return [item for item in items if item.key not in answered]

    def _is_skip_of_whole(self, item: JudgedItem) -> bool:
        return item.verdict == "unverified" and not item.is_bad_news and bool(self._kinds[item.source].stands_for(item))

    def _is_answered(self, item: JudgedItem, passes: Mapping[str, Inside], records: Sequence[Recorded]) -> bool:
        """Tell whether the skip of a whole yields to some records, or to the passes of some source."""
        name = self._kinds[item.source].stands_for(item)
        sources = {source for source, inside in passes.items() if any(inside(name))}
        if item.source in sources:
            return True
        whole = self.as_whole(item)
        # Where several files have the name, another source may have run another one.
        return (bool(sources) and len(whole.files) <= 1) or _is_on(records, whole)

    def answered_on(self, records: Sequence[Recorded], items: Iterable[JudgedItem]) -> Sequence[Recorded]:
        """Return a link's records without the skips that its items, or its other records, answer."""
        if not any(record.wholes for record in records):
            return records
        passed = [item for item in items if item.verdict == "verified"]
        homes = {key for item in passed for key in home_keys(self._kinds[item.source], item)}
        kept = []
        for record in records:
            answered = record.skips_of(homes) | {whole.key for whole in record.wholes if _is_on(records, whole)}
            kept.append(replace(record, skipped=record.skipped - answered))
        return kept

    def as_whole(self, item: JudgedItem) -> SkippedWhole:
        """Return what a record knows the skip of a whole by."""
        if item.key not in self._wholes:
            kind = self._kinds[item.source]
            name = kind.stands_for(item)
            files = sorted(map(digest, kind.files_of(name, [item], self._project_files)))
            key = _in_its_source(name, item) if len(files) > 1 else digest(name)
            self._wholes[item.key] = SkippedWhole(digest(item.check_name), key, tuple(files))
        return self._wholes[item.key]


def home_keys(kind: Kind, test: Item) -> set[str]:
    """Return what a skip may know a test's class and module by. A file with a namesake is known with its source."""
    return {key for home in kind.homes_of(test) for key in (digest(home), _in_its_source(home, test))}


def _in_its_source(name: str, item: Item) -> str:
    return digest(f"{item.source}/{name}")


def _is_on(records: Sequence[Recorded], whole: SkippedWhole) -> bool:
    """Tell whether some records have tests of a whole, and would lapse with any file that it may be in."""
    inside = [record for record in records if whole.name in record.homes]
    return bool(inside) and {file for record in inside for file in record.test_files}.issuperset(whole.files)


def unopened(kind: Kind, items: Iterable[Item], environment: str) -> set[str]:
    """Return the files and classes that were skipped in an environment or did not load, and that no job there ran.

    The run cannot tell which tests those still have.
    """
    wholes, homes = set(), set()
    for item in items:
        results = [result for result in item.results if result.run.environment == environment]
        if results and (whole := kind.stands_for(item)):
            wholes.add(whole)
        elif any(LEFT_OUT not in result.flags for result in results):
            homes.update(kind.homes_of(item))
    return wholes - homes
