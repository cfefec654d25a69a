"""The pytest plugin: `@pytest.mark.verifies("SRS-5")` writes a property into pytest's JUnit XML.

pytest loads it on every start, so it imports nothing of proofsite's, and the rest of it only with `--junitxml`.
"""

from collections.abc import Iterable, Iterator, Mapping

import pytest

MARKER = "verifies"
_FULL, _PARTIAL = "verifies", "PartiallyVerifies"


def pytest_configure(config: pytest.Config) -> None:
    """Declare the marker and, if there will be a JUnit file, watch for tests that do not run."""
    config.addinivalue_line(
        "markers", f"{MARKER}(*ids, partially=False): the requirements or tasks that a test proves."
    )
    if getattr(config.option, "xmlpath", None):
        from pytest_proofsite.left_out import LeftOut

        config.pluginmanager.register(LeftOut(config), "proofsite-left-out")


def pytest_collection_finish(session: pytest.Session) -> None:
    """Tag each test before any runs, so that one which is skipped or breaks in a fixture has its tags too."""
    for item in session.items:
        item.user_properties.extend(tags_of(item).items())


def tags_of(node: pytest.Item | pytest.Collector) -> dict[str, str]:
    """Return the properties for the markers on a test, its class and its module."""
    return tags_in((mark.args, mark.kwargs) for mark in node.iter_markers(MARKER))


def tags_in(markers: Iterable[tuple[Iterable[object], Mapping[str, object]]]) -> dict[str, str]:
    """Return the properties for the arguments of some markers."""
    ids: dict[str, dict[str, None]] = {}
    for arguments, keywords in markers:
        # An id that is given as `id="SRS-5"` must not be lost.
        given = list(arguments) or [value for name, value in keywords.items() if name != "partially"]
        ids.setdefault(_PARTIAL if keywords.get("partially") else _FULL, {}).update(dict.fromkeys(_ids_in(given)))
    return {name: ",".join(own) for name, own in ids.items() if own}


def _ids_in(arguments: Iterable[object]) -> Iterator[str]:
    for argument in arguments:
        if isinstance(argument, list | tuple | set | frozenset):
            yield from sorted(_ids_in(argument))
        else:
            # The member of an enum stands for its value.
            yield str(getattr(argument, "value", argument))
