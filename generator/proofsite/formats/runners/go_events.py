"""The lines that `go test -json` prints, as events. `go doc test2json` describes them."""

import re
from collections.abc import Iterator

import msgspec

from proofsite.files.data_file import DataFile
from proofsite.files.json_text import whole_characters
from proofsite.model.problems import Place, refusal

# The action of the event that stands for a last line which is not whole.
CUT_OFF = "cut off"
# Before Go 1.24, this line is no event.
BUILD_FAILURE = re.compile(r"FAIL\s+(\S+) (\[(?:build|setup) failed\])")

_FIRST_ACTIONS = ("start", "run", "output", "build-output", "build-fail")
_LAST_ACTIONS = ("pass", "fail", "skip")
_START_OF_EVENT = re.compile(r'\{ ?"(?:Time|Action|ImportPath)" ?:')
_LINE_OF_EVENT = re.compile(r'^\{.*"Action" ?:.*', re.MULTILINE)


class Event(msgspec.Struct, rename="pascal", gc=False):
    """One thing that happened to a test, or with no test to a package or a build."""

    action: str
    time: str = ""
    package: str = ""
    test: str = ""
    elapsed: float | None = None
    output: str = ""
    import_path: str = ""
    failed_build: str = ""
    # An attribute, from `t.Attr`.
    key: str = ""
    value: str = ""


_DECODER = msgspec.json.Decoder(Event)


def has_events(text: str) -> bool:
    """Tell whether the first line that looks like an event is one of Go's."""
    line = _LINE_OF_EVENT.search(text)
    event = _decoded(line[0]) if line else None
    if not event:
        return False
    if event.action in _FIRST_ACTIONS:
        return bool(event.package or event.import_path or event.output or _is_go_test(event.test))
    return event.action in _LAST_ACTIONS and bool(event.package)


def events_in(file: DataFile) -> Iterator[tuple[int, Event]]:
    """Yield each event with its line. Plain lines are passed over, but a damaged event may have been a failure."""
    lines = file.text.rstrip().split("\n")
    for number, line in enumerate(lines, 1):
        # What goes to standard error may stand before an event on its line.
        start = None if line.startswith("{") else _START_OF_EVENT.search(line)
        if event := _decoded(line[start.start() :] if start else line):
            yield number, event
        elif failure := BUILD_FAILURE.match(line):
            yield number, Event("output", package=failure[1], output=line)
            yield number, Event("fail", package=failure[1])
        elif number == len(lines) and _may_be_cut(line, file.text):
            yield number, Event(CUT_OFF)
        elif _START_OF_EVENT.search(line) or '"Action":' in line:
            remedy = "produce the file again, with nothing else writing to it and no long lines wrapped"
            raise refusal(Place(file.name, number), "this event of `go test -json` is damaged", remedy)


def _may_be_cut(line: str, text: str) -> bool:
    """Tell whether a last line is the start of an event, or of the line for a failed build."""
    if line.startswith("{"):
        return not line.endswith("}")
    return line.startswith("F") and not text.endswith("\n")


def _is_go_test(name: str) -> bool:
    return name.startswith(("Test", "Example", "Fuzz", "Benchmark"))


def _decoded(line: str) -> Event | None:
    try:
        return _DECODER.decode(whole_characters(line))
    except (msgspec.DecodeError, RecursionError):
        return None
