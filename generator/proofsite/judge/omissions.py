"""Tests that a run left out. That counts as a skip, unless another run has a result, as when jobs split a suite."""

from collections.abc import Sequence

from msgspec.structs import replace

from proofsite.kinds.catalog import kind_named
from proofsite.model import tags
from proofsite.model.claims import name_of_test
from proofsite.model.facts import LEFT_OUT, Item, Key, Result, SourceFacts


def without_answered_omissions(sources: Sequence[SourceFacts]) -> Sequence[SourceFacts]:
    """Return the sources without each omission that some real result of that test answers."""
    real: dict[str, list[Result]] = {}
    for source in sources:
        real |= {name_of_test(item.group, item.id): [] for item in source.items if _omissions_in(item)}
    if not real:
        return sources
    for source in sources:
        for item in source.items:
            results = [result for result in item.results if result.check == "test" and LEFT_OUT not in result.flags]
            real.get(name_of_test(item.group, item.id), []).extend(results)
    files_that_ran = _files_that_ran(sources)
    answered = []
    for source in sources:
        own = _with_files_as_tests(source, files_that_ran)
        items = [_without_answered(item, real.get(name_of_test(item.group, item.id), ())) for item in own]
        answered.append(replace(source, items=tuple(filter(None, items))))
    return answered


def _with_files_as_tests(source: SourceFacts, files_that_ran: set[Key]) -> Sequence[Item]:
    """Return a source's items without some omitted files. Their tests are omitted wherever they have no result."""
    kind = kind_named(source.kind)
    omitted = {kind.stands_for(item): item.results for item in source.items if item.key in files_that_ran}
    if not omitted:
        return source.items
    items = []
    for item in source.items:
        if item.key in files_that_ran:
            continue
        notes = {note.run.environment: note for home in kind.homes_of(item) for note in omitted.get(home, ())}
        for result in item.results:
            notes.pop(result.run.environment, None)
        omissions = [_as_omitted(item.results[0], note) for note in notes.values()]
        items.append(replace(item, results=(*item.results, *omissions)) if omissions else item)
    return items


def _as_omitted(test: Result, file: Result) -> Result:
    """Return the omission of a file as that of one test in it."""
    known = {name: text for name, text in test.known.items() if name != "message"}
    return replace(file, known=known, originals=test.originals)


def _files_that_ran(sources: Sequence[SourceFacts]) -> set[Key]:
    """Return the omissions of whole files whose tests have results, with all the tags of the file."""
    wholes = []
    for source in sources:
        stands_for = kind_named(source.kind).stands_for
        omitted = [item for item in source.items if item.results and len(_omissions_in(item)) == len(item.results)]
        wholes += [(name, item) for item in omitted if (name := stands_for(item))]
    tags_in_files: dict[str, set[str]] = {name: set() for name, _ in wholes}
    for source in sources if wholes else ():
        homes_of = kind_named(source.kind).homes_of
        for item in source.items:
            for home in tags_in_files.keys() & homes_of(item):
                tags_in_files[home].update(*map(_tags_of, item.results))
    files = set()
    for name, item in wholes:
        found = tags_in_files[name]
        if found and all(found >= _tags_of(result) for result in item.results):
            files.add(item.key)
    return files


def _omissions_in(item: Item) -> list[Result]:
    return [result for result in item.results if LEFT_OUT in result.flags]


def _without_answered(item: Item, real: Sequence[Result]) -> Item | None:
    """Return a test with one omission for each environment that has no result, or None if it is another source's."""
    omissions = _omissions_in(item)
    if not omissions:
        return item
    # In another source, a test with other tags is only a namesake.
    answers = [each for each in real if each.run.source == item.source or _tags_of(each) >= _tags_of(omissions[0])]
    own = [result for result in item.results if LEFT_OUT not in result.flags]
    if answers and not own:
        return None
    standing = {result.run.environment: result for result in omissions}
    for answer in answers:
        standing.pop(answer.run.environment, None)
    results = (*own, *standing.values())
    place = item.place if any(result.place == item.place for result in results) else results[0].place
    return replace(item, place=place, results=results, other_files=tuple(result.place.file for result in results))


def _tags_of(result: Result) -> set[str]:
    return {name for sort in (tags.FULL, tags.PARTIAL) for name in tags.names_in(result.private(sort))}
