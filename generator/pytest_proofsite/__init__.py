"""The pytest plugin: `@pytest.mark.verifies("SRS-5")` writes a property into pytest's JUnit XML.

pytest loads it on every start, so it imports nothing of proofsite's, and the rest of it only with `--junitxml`.
"""

from collections.abc import Iterable, Iterator, Mapping

import pytest

MARKER = "verifies"
_FULL, _PARTIAL = "verifies", "PartiallyVerifies"
_DESCRIPTION = f"{MARKER}(*ids, partially=False): the requirements or tasks that a test proves."


def pytest_configure(config: pytest.Config) -> None:
    """Declare the marker and, if there will be a JUnit file, watch for tests that do not run."""
    config.addinivalue_line("markers", _DESCRIPTION)
    if getattr(config.option, "xmlpath", None):
        from pytest_proofsite.left_out import LeftOut
        from pytest_proofsite.mishaps import Mishaps

        mishaps = Mishaps()
        config.pluginmanager.register(mishaps, "proofsite-mishaps")
        config.pluginmanager.register(LeftOut(config, mishaps), "proofsite-left-out")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_makereport(item: pytest.Item) -> None:
    """Tag a test before each of its reports is made. A skipped one has reports too, and a fixture may add markers."""
    for tag in tags_of(item).items():
        if tag not in item.user_properties:
            item.user_properties.append(tag)


def tags_of(node: pytest.Item | pytest.Collector) -> dict[str, str]:
    """Return the properties for the markers on a test, its class and its module."""
    return tags_in((mark.args, mark.kwargs) for mark in node.iter_markers(MARKER))


def tags_in(markers: Iterable[tuple[Iterable[object], Mapping[str, object]]]) -> dict[str, str]:
    """Return the properties for the arguments of some markers."""
    ids: dict[str, dict[str, None]] = {}
    for arguments, keywords in markers:
        # A slip such as `partial=True` must not give full proof, nor `id="SRS-5"` lose an id.
        is_partial = any(value for name, value in keywords.items() if name.startswith("part"))
        given = [*arguments, *[value for name, value in keywords.items() if name.startswith(("id", "req"))]]
        ids.setdefault(_PARTIAL if is_partial else _FULL, {}).update(dict.fromkeys(_ids_in(given)))
    return {name: ",".join(own) for name, own in ids.items() if own}


def _ids_in(arguments: Iterable[object]) -> Iterator[str]:
    for argument in arguments:
        if isinstance(argument, list | tuple | set | frozenset):
            yield from sorted(_ids_in(argument))
        else:
            # The member of an enum stands for its value.
            yield str(getattr(argument, "value", argument))
