"""Which tests are in a module, class, suite or file."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from proofsite.kinds.kind import AnyItem
from proofsite.kinds.tests.spelling import is_source_file
from proofsite.model.facts import Item


def lies_in(test: Item, whole: str) -> bool:
    """Tell whether a test is in a module, class, suite or file. If its runner names no files, it may be in any."""
    if is_source_file(whole) and _has_no_file(test):
        return True
    return any(f"{home}.".startswith(f"{whole}.") for home in _homes(test))


def contents_of(tests: Sequence[AnyItem]) -> Callable[[str], Iterator[AnyItem]]:
    """Return a function that yields the tests for which `lies_in` holds, without a look at the others."""
    in_any_file = [test for test in tests if _has_no_file(test)]
    by_whole: dict[str, list[AnyItem]] = {}
    for test in tests:
        for whole in _wholes_around(test):
            by_whole.setdefault(whole, []).append(test)

    def inside(whole: str) -> Iterator[AnyItem]:
        yield from by_whole.get(whole, ())
        if is_source_file(whole):
            yield from in_any_file

    return inside


def _has_no_file(test: Item) -> bool:
    return not test.private("file") and not is_source_file(test.private("suite"))


def _homes(test: Item) -> tuple[str, ...]:
    return test.group, test.private("classname"), test.private("file"), *test.outline


def _wholes_around(test: Item) -> set[str]:
    """Return the names of a test's homes, and each start of those that ends before a dot."""
    wholes: set[str] = set()
    for home in _homes(test):
        wholes.update(accumulate(home.split("."), lambda start, part: f"{start}.{part}"))
    return wholes
