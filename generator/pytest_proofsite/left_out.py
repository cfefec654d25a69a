"""Noting each test that pytest knew of and did not run, so that a run of some tests cannot pass for one of all.

Each becomes a property of the suite. Other readers of the JUnit file pass over those, and see the same cases as before.
"""

import html
import json
import os
import re
from collections.abc import Generator, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import pytest

from pytest_proofsite import tags_of
from pytest_proofsite.mishaps import STOPPED_PROPERTY, TEARDOWN_PROPERTY, Mishaps
from pytest_proofsite.rootdir import ROOTDIR_PROPERTY, misleading_rootdir
from pytest_proofsite.suite_files import files_of_whole_suite
from pytest_proofsite.written_tags import WrittenTags

PROPERTY = "proofsite.left-out"

# The properties of each test, by its node id.
_Tests = dict[str, dict[str, str]]
# The properties that proofsite reads as tags, which a project's own hooks may add too.
_TAG = re.compile(r"(fully|partially)?_?verifies|req(uirements?)?", re.IGNORECASE)
# It starts as pytest's own message for a whole file does, which tells it from a test under `--junit-prefix` too.
_NOT_NAMED = "collection skipped: the command did not name this file"
# pytest escapes `>` in an attribute, and writes a suite's own properties first.
_START_OF_SUITE = re.compile(rb"<testsuite [^>]*?(?P<empty>/?)>(?P<properties><properties>)?")
# What XML cannot hold, and pytest writes as `#x1B`.
_NOT_IN_XML = re.compile("[^\t\n\r\x20-\x7e\x80-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


class LeftOut:
    """Follows one session. Under pytest-xdist the workers collect, and tell the controller what they found."""

    def __init__(self, config: pytest.Config, mishaps: Mishaps) -> None:
        self._config = config
        self._mishaps = mishaps
        self._written = WrittenTags(config.rootpath)
        # A test may change the working directory.
        self._file = Path(os.path.expandvars(config.option.xmlpath)).expanduser().absolute()
        self._nodes: list[pytest.Item | pytest.Collector] = []
        self._opened: set[str] = set()
        self._known: _Tests = {}
        self._finished: set[str] = set()

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, None]:
        """Keep all that a module or class has, before `-k`, `--lf` or a node id picks some of it."""
        outcome = yield
        if outcome.excinfo:
            return
        report = outcome.get_result()
        self._opened.add(collector.nodeid)
        self._nodes += report.result
        # It was skipped, could not be imported, or was passed over by `--lf`.
        if not report.result and (not report.passed or isinstance(collector, pytest.Module)):
            self._note_as_a_whole(collector, is_skipped=report.skipped)

    def pytest_collection_finish(self) -> None:
        """Note every test, while its markers are at hand."""
        for item in self._items():
            self._known[item.nodeid] = _tags_among([*item.user_properties, *tags_of(item).items()])
        self._nodes.clear()
        # With no names, pytest collects only the folder that it was started in.
        if self._config.getoption("file_or_dir") or self._config.invocation_params.dir != self._config.rootpath:
            self._note_files_not_named()

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Note a test that ran to its end. One whose worker crashed did not, and its case needs the tags of a note."""
        if report.when == "teardown":
            self._finished.add(report.nodeid)
        elif report.when == "setup":
            self._known[report.nodeid] = _tags_among(report.user_properties)
        elif report.nodeid not in self._known:
            # pytest-xdist names a crash with the test's group, as `test@group`.
            self._known[report.nodeid] = self._known.get(report.nodeid.rpartition("@")[0], {})

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        """Take what a worker of pytest-xdist found."""
        self._known |= getattr(node, "workeroutput", {}).get(PROPERTY, {})

    def pytest_sessionfinish(self) -> None:
        """In a worker, hand over the tests that it has not run itself."""
        if hasattr(self._config, "workeroutput"):
            self._config.workeroutput[PROPERTY] = self._left_out()

    def pytest_unconfigure(self) -> None:
        """Add the notes to the file that pytest has written by now."""
        if hasattr(self._config, "workeroutput") or not self._file.is_file() or not (notes := self._notes()):
            return

        def with_notes(start: re.Match[bytes]) -> bytes:
            if start["properties"]:
                return start[0] + notes
            opening, closing = (start[0][:-2] + b">", b"</testsuite>") if start["empty"] else (start[0], b"")
            return b"%s<properties>%s</properties>%s" % (opening, notes, closing)

        # As text, since pytest may write what no XML parser takes.
        self._file.write_bytes(_START_OF_SUITE.sub(with_notes, self._file.read_bytes(), count=1))

    def _notes(self) -> bytes:
        """Return the properties to add. That of the rootdir comes first, as it holds for the others too."""
        notes = []
        # By the whole suite, so that jobs which split it agree on the names.
        rootdir = misleading_rootdir(self._config.rootpath, chain(self._known, self._files_of_suite()))
        if rootdir and not self._config.option.junitprefix:
            notes.append((ROOTDIR_PROPERTY, rootdir))
        notes += [(PROPERTY, json.dumps(self._names(node_id) | tags)) for node_id, tags in self._left_out().items()]
        notes += [(TEARDOWN_PROPERTY, json.dumps(self._names(test))) for test in self._mishaps.with_failed_teardown]
        if self._mishaps.was_stopped:
            notes.append((STOPPED_PROPERTY, "true"))
        return "".join(f'<property name="{name}" value="{html.escape(value)}"/>' for name, value in notes).encode()

    def _note_as_a_whole(self, collector: pytest.Collector, is_skipped: bool = False) -> None:
        wholes = {collector.nodeid: [collector.path]}
        if collector.path.is_dir():
            folder = collector.path
            paths = sorted(path for pattern in self._config.getini("python_files") for path in folder.rglob(pattern))
            # An error must reach every tag. After a skip, a run of one file must not answer for the others.
            if is_skipped:
                wholes = {Path(collector.nodeid, path.relative_to(folder)).as_posix(): [path] for path in paths}
            else:
                wholes = {collector.nodeid: paths}
        for node_id, own in wholes.items():
            if tags := self._written.of_files(own):
                self._known[node_id] = tags

    def _note_files_not_named(self) -> None:
        """Note the tags of the suite's other files, so that `pytest one_file.py` cannot pass for a run of all."""
        for node_id in self._files_of_suite():
            if node_id not in self._opened and (tags := self._written.of_files([self._config.rootpath / node_id])):
                self._known[node_id] = tags | {"message": _NOT_NAMED}

    def _files_of_suite(self) -> Iterator[str]:
        for path in files_of_whole_suite(self._config):
            yield Path(os.path.relpath(path, self._config.rootpath)).as_posix()

    def _left_out(self) -> _Tests:
        return {node_id: tags for node_id, tags in self._known.items() if node_id not in self._finished}

    def _items(self) -> Iterator[pytest.Item]:
        waiting = self._nodes[::-1]
        while waiting:
            node = waiting.pop()
            if isinstance(node, pytest.Item):
                yield node
            elif isinstance(node, pytest.Class) and node.nodeid not in self._opened:
                # A node id has picked another part of its module.
                self._opened.add(node.nodeid)
                try:
                    waiting += node.ihook.pytest_make_collect_report(collector=node).result[::-1]
                except (SystemExit, pytest.exit.Exception):  # That must not end a run which never asked for it.
                    self._note_as_a_whole(node)

    def _names(self, node_id: str) -> dict[str, str]:
        """Return the `classname` and `name` that pytest gives the case of a test."""
        path, bracket, parameters = node_id.partition("[")
        file, *inner = path.split("::")
        *owners, name = [file.replace("/", ".").removesuffix(".py"), *inner]
        prefix = [self._config.option.junitprefix] if self._config.option.junitprefix else []
        name = _NOT_IN_XML.sub(lambda match: _as_code(ord(match[0])), name + bracket + parameters)
        return {"classname": ".".join([*prefix, *owners]), "name": name}


def _as_code(code: int) -> str:
    return f"#x{code:02X}" if code <= 0xFF else f"#x{code:04X}"


def _tags_among(properties: Iterable[tuple[str, object]]) -> dict[str, str]:
    tags: dict[str, str] = {}
    for name, value in properties:
        if _TAG.fullmatch(str(name)):
            tags[name] = f"{tags[name]},{value}" if name in tags else str(value)
    return tags
