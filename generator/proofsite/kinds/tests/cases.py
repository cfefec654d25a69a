"""What the facts about a test come to. Each result has the suite, class, name and file that its runner gave."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from proofsite.kinds.tests.spelling import is_source_file, of_name
from proofsite.kinds.tests.words import DOUBTS, OF_SUITE, WORST_FIRST, Doubt
from proofsite.model import tags
from proofsite.model.facts import DOUBTFUL, Fields, Item, Result
from proofsite.model.wording import joined

# The names that runners give a case which stands for its whole class or package.
_WHOLE_CLASS = re.compile(
    r"|\[(build|setup) failed\]|TestMain|initializationError|executionError|classMethod"
    r"|(setUp|tearDown)(Before|After)?Class"
)
# The same for a file or a suite: Jest's two, and Mocha's hooks.
_WHOLE_FILE = re.compile(r"Test suite failed to run|Test execution failure: .*")
_WHOLE_SUITE = re.compile(r'.*"(before|after) (all|each)" hook\b.*')
# unittest names the module or class in the case's name, and gives it the file of some other test.
_UNITTEST_FIXTURE = re.compile(r"(?:setUp|tearDown)(?:Class|Module) \((.+)\)")
_UNITTEST_LOADER = "unittest.loader."


def worst_of(results: Sequence[Result]) -> Result:
    """Return the first of the worst runs of a test."""
    first = results[0]
    for result in results:
        if result.word != first.word or result.flags != first.flags:
            return min(results, key=_badness)
    return first


def _badness(result: Result) -> tuple[bool, bool, int]:
    return result.outcome != "failed", DOUBTFUL not in result.flags, WORST_FIRST.index(result.word)


def doubt_about(result: Result) -> Doubt | None:
    """Return why a result that did not fail still speaks against its test, if it does."""
    for doubt in DOUBTS:
        if doubt in result.flags:
            return doubt
    return None


def stands_for(result: Result) -> str:
    """Return the suite, file, module or class that a result stands for as a whole, as a failed import does.

    Each runner has its own way to say that a whole file or class could not be run.
    """
    suite, classname, name = result.private("suite"), result.private("classname"), result.private("name")
    if OF_SUITE in result.flags:
        return suite or "(suite)"
    if result.word == "passed":
        return ""
    if module := _python_module(result):
        return module
    if _WHOLE_FILE.fullmatch(classname):
        return result.private("file") or suite
    # go-junit-report has an error named Failure. A test of that name would fail, and have no error.
    if _WHOLE_CLASS.fullmatch(name) or name == classname == suite or (name, result.word) == ("Failure", "error"):
        return classname or suite
    if _WHOLE_SUITE.fullmatch(name):
        return suite
    if not suite and " " not in name and is_source_file(name):  # Node, for a file that did not run to its end.
        return name
    return ""


def file_of(result: Result) -> str:
    """Return the file of a result's test, where the runner gave one that can be believed."""
    if _UNITTEST_FIXTURE.fullmatch(result.private("name")) or result.private("classname").startswith(_UNITTEST_LOADER):
        return ""
    return result.private("file")


def _python_module(result: Result) -> str:
    classname, name = result.private("classname"), result.private("name")
    if fixture := _UNITTEST_FIXTURE.fullmatch(name):
        return fixture[1]
    if result.private("message").startswith(("collection failure", "collection skipped")):
        return joined(".", classname, name)
    if classname.startswith(_UNITTEST_LOADER) or (result.private("suite") == "pytest" and not classname):
        return name
    return ""


def own_values(test: Item) -> Fields:
    """Return a test's own fields as text."""
    return {"suite": test.shown("suite"), "classname": test.shown("classname"), "file": test.shown("file")}


def values_in_results(test: Item) -> Fields:
    """Return the messages of a test's runs, and the ids that it is tagged with. Each has a line."""
    written = [tag for tag in tags_of(test) if tag.sort in (tags.FULL, tags.PARTIAL, tags.IN_NAME)]
    names = dict.fromkeys(tag.name for tag in written if not tag.is_hidden)
    messages = dict.fromkeys(result.shown("message") for result in test.results)
    return {"verifies": joined("\n", *names), "message": joined("\n", *messages)}


def tags_of(test: Item) -> Iterator[tags.Tag]:
    """Yield the tags of a test's runs. Once it has passed in this run, one that only an old run has may be gone."""
    current = [result for result in test.results if not (result.run.is_earlier or result.run.is_left_over)]
    if len(current) == len(test.results) or all(result.outcome != "verified" for result in current):
        yield from _tags_in(test.results)
        return
    now = _tags_in(current)
    # An old skip is a gap of its own environment, which a pass elsewhere with other tags does not fill.
    ran_in = {result.run.environment for result in current}
    skips = [each for each in test.results if each.outcome == "unverified" and each.run.environment not in ran_in]
    of_others = _tags_in(result for result in test.results if result not in skips)
    now += [tag for tag in _tags_in(skips) if tag not in of_others]
    yield from now
    yield from (tag._replace(is_current=False) for tag in _tags_in(test.results) if tag not in now)


def _tags_in(results: Iterable[Result]) -> list[tags.Tag]:
    found: list[tags.Tag] = []
    last_known = None
    for result in results:
        known = result.originals.known if result.originals else result.known
        # The runs of a test mostly share their texts.
        if known is not last_known:
            for sort in sorted(known.keys() & tags.SORTS):
                found += _tags_written(known[sort], sort, is_hidden=result.known.get(sort) != known[sort])
        last_known = known
    return list(dict.fromkeys(found))


@lru_cache(maxsize=256)
def _tags_written(text: str, sort: str, is_hidden: bool) -> tuple[tags.Tag, ...]:
    return tuple(tags.Tag(name, sort, True, is_hidden) for name in tags.names_in(text))


def homes_of(test: Item) -> set[str]:
    """Return a test's class and module. A case that stands for a whole has none."""
    if whole_of(test):
        return set()
    classname = test.private("classname")
    return {classname, ".".join(of_name(classname).module)} - {""}


def whole_of(test: Item) -> str:
    """Return what a test stands for, so that its error may vanish once tests in there pass."""
    return "" if test.status == "passed" else stands_for(worst_of(test.results))
