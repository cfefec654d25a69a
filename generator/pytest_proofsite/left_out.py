"""Noting each test that pytest knew of and did not run, so that a run of some tests cannot pass for one of all.

Each becomes a property of the suite. Other readers of the JUnit file pass over those, and see the same cases as before.
"""

import ast
import json
import os
import re
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pytest

from pytest_proofsite import MARKER, tags_in, tags_of

PROPERTY = "proofsite.left-out"

# The properties of each test, by its node id.
_Tests = dict[str, dict[str, str]]
# What XML cannot hold, and pytest writes as `#x1B`.
_NOT_IN_XML = re.compile("[^\t\n\r\x20-\x7e\x80-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


class LeftOut:
    """Follows one session. Under pytest-xdist the workers collect, and tell the controller what they found."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        # A test may change the working directory.
        self._file = Path(os.path.expandvars(config.option.xmlpath)).expanduser().absolute()
        self._nodes: list[pytest.Item | pytest.Collector] = []
        self._opened: set[str] = set()
        self._known: _Tests = {}
        self._finished: set[str] = set()

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> Generator[None, Any, None]:
        """Keep all that a module or class has, before `-k`, `--lf` or a node id picks some of it."""
        report = (yield).get_result()
        self._opened.add(collector.nodeid)
        self._nodes += report.result
        if not report.passed and isinstance(collector, pytest.Module) and (tags := _tags_in_file(collector.path)):
            self._known[collector.nodeid] = tags

    def pytest_collection_finish(self) -> None:
        """Note every test, while its markers are at hand."""
        for item in self._items():
            self._known[item.nodeid] = tags_of(item)
        self._nodes.clear()

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Note a test that ran to its end. One whose worker crashed did not, and its case has no tags."""
        if report.when == "teardown":
            self._finished.add(report.nodeid)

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
        left_out = self._left_out()
        if not left_out or hasattr(self._config, "workeroutput") or not self._file.is_file():
            return
        tree = ElementTree.parse(self._file)
        suite = next(tree.iter("testsuite"))
        properties = suite.find("properties")
        if properties is None:
            properties = ElementTree.Element("properties")
            suite.insert(0, properties)
        for node_id, tags in left_out.items():
            ElementTree.SubElement(properties, "property", name=PROPERTY, value=json.dumps(self._names(node_id) | tags))
        tree.write(self._file, encoding="utf-8", xml_declaration=True)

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
                waiting += node.ihook.pytest_make_collect_report(collector=node).result[::-1]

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


def _tags_in_file(path: Path) -> dict[str, str]:
    """Return the tags that are written out in a module which was skipped or could not be imported."""
    try:
        module = ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError):
        return {}
    markers = []
    for node in ast.walk(module):
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == MARKER:
            texts = [
                part.value for argument in node.args for part in ast.walk(argument) if isinstance(part, ast.Constant)
            ]
            markers.append((texts, {"partially": any(keyword.arg == "partially" for keyword in node.keywords)}))
    return tags_in(markers)
