"""The few properties and attributes of JUnit XML that are read: tags, the environment, and tests that did not run."""

from collections.abc import Mapping
from functools import lru_cache

import msgspec

from proofsite.files.tree import name_key
from proofsite.formats.cases import Case
from proofsite.formats.runner_text import LONGEST_TEXT
from proofsite.model import tags
from proofsite.model.problems import Place, refusal

# Our pytest plugin gives a suite one of these for each test that did not run. Its value has the attributes of a case.
LEFT_OUT_PROPERTY = "proofsite.left-out"
# It gives a suite this one where its names, which start at pytest's rootdir, would pass for those of other files.
ROOTDIR_PROPERTY = "proofsite.rootdir"
# One of these for each test that used a shared fixture whose teardown failed, with the attributes of its case.
TEARDOWN_PROPERTY = "proofsite.failed-teardown"
# And this one after Ctrl-C or `pytest.exit`.
STOPPED_PROPERTY = "proofsite.stopped"

_ENVIRONMENT = "environment"
# By `name_key`.
SORTS_OF_TAG = {
    **dict.fromkeys(("verifies", "requirement", "requirements", "req", "fullyverifies"), tags.FULL),
    "partiallyverifies": tags.PARTIAL,
}


class _Element(msgspec.Struct, gc=False):
    """A suite or a case that is open: what it says, and the cases that are in it so far."""

    cases: list[Case]
    tags: tuple[tuple[str, str], ...] = ()
    environment: str = ""

    def take(self, meaning: str, value: str) -> None:
        """Take the value of a property or attribute that is read."""
        if meaning == _ENVIRONMENT:
            self.environment = value.strip() or self.environment
        elif value.strip():
            self.tags += ((meaning, value),)


class Property:
    """A property whose value is its text."""

    def __init__(self, element: _Element, meaning: str) -> None:
        self._element = element
        self._meaning = meaning
        self._text = ""

    def add(self, text: str) -> None:
        """Take more text."""
        if len(self._text) < 100 * LONGEST_TEXT:
            self._text += text

    def finish(self) -> None:
        """Hand the text to its case or suite."""
        self._element.take(self._meaning, self._text)


class Properties:
    """Gives each case its own tags and those of its suites, and the innermost environment. A suite's may come last."""

    def __init__(self, environment_field: str) -> None:
        self._meanings = dict(SORTS_OF_TAG)
        if environment_field:
            self._meanings[name_key(environment_field)] = _ENVIRONMENT
        # Nearly all the cases of a file have the same attributes.
        self._meanings_among = lru_cache(maxsize=256)(self._read_among)
        self._open: list[_Element] = []

    def open(self, attributes: Mapping[str, str], case: Case | None = None) -> None:
        """Start a suite, or a case."""
        element = _Element([case] if case else [])
        for name, meaning in self._meanings_among(tuple(attributes)):
            element.take(meaning, attributes[name])
        self._open.append(element)

    def take(self, attributes: Mapping[str, str]) -> Property | None:
        """Take a property of the innermost suite or case. Return it if it needs its element's text."""
        meaning = self._meanings.get(name_key(attributes.get("name", "")))
        if meaning is None:
            return None
        if not attributes.get("value"):
            return Property(self._open[-1], meaning)
        self._open[-1].take(meaning, attributes["value"])
        return None

    def close(self) -> None:
        """End the innermost suite or case."""
        element = self._open.pop()
        if element.tags or element.environment:
            for case in element.cases:
                case.tags += element.tags
                case.environment = case.environment or element.environment
        if self._open:
            self._open[-1].cases += element.cases

    def _read_among(self, names: tuple[str, ...]) -> list[tuple[str, str]]:
        return [(name, self._meanings[name_key(name)]) for name in names if name_key(name) in self._meanings]


def put_below(rootdir: str, case: Case) -> None:
    """Name a case as pytest would from the project's folder. One for a whole file has its module as its name."""
    package = rootdir.replace("/", ".")
    if case.classname:
        case.classname = f"{package}.{case.classname}"
    else:
        case.name = f"{package}.{case.name}"
    if case.file:
        case.file = f"{rootdir}/{case.file}"


def noted_attributes(note: Mapping[str, str], place: Place) -> dict[str, str]:
    """Return the attributes of the test that a property of our plugin is about."""
    try:
        return msgspec.json.decode(note.get("value", ""), type=dict[str, str])
    except msgspec.DecodeError as error:
        raise refusal(place, f"this {note['name']} cannot be read", "run the tests again") from error
