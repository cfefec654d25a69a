"""`go test -json`. A package is the suite and the class of its tests, as in gotestsum's JUnit XML."""

import re
from collections import defaultdict

from proofsite.files import limits
from proofsite.files.data_file import DataFile
from proofsite.formats.cases import Case, items_of_run
from proofsite.formats.format import Format, Sample, file_by_file
from proofsite.formats.runners.go_events import BUILD_FAILURE, CUT_OFF, Event, events_in, has_events
from proofsite.formats.runners.go_packages import OUTCOMES, Package
from proofsite.kinds.reader import SourceReader
from proofsite.model.facts import Item
from proofsite.model.problems import Place, refusal
from proofsite.model.runs import Break

_JSON_LIST = re.compile(r"\s*\[\s*\{")
_JSON_OBJECT = re.compile(r"\s*\{")


def _recognises(sample: Sample) -> bool:
    text = sample.text
    if _JSON_LIST.match(text):
        return False
    if '"Action"' in text:
        return has_events(text)
    # Where no package builds, an old Go writes no event at all.
    is_named_json = sample.file.ending in (".json", ".jsonl", ".ndjson")
    return is_named_json and not _JSON_OBJECT.match(text) and any(map(BUILD_FAILURE.match, text.split("\n")))


def _read(reader: SourceReader, file: DataFile) -> list[Item]:
    packages = _Packages(file, reader.options.environment)
    has_any = False
    for line, event in events_in(file):
        packages.take(event, line)
        has_any = True
    if not has_any:
        raise refusal(file.name, "it has no event of `go test -json`", "run `go test` with `-json`")
    packages.finish()
    return items_of_run(reader, file, packages.cases, packages.breaks)


class _Packages:
    """Hands each event to its package. The events of several packages may alternate."""

    def __init__(self, file: DataFile, environment_field: str) -> None:
        self.cases: list[Case] = []
        self.breaks: list[Break] = []
        self._file = file
        self._environment_field = environment_field
        self._open: dict[str, Package] = {}
        # By import path. A failed build is unanswered until a package fails for it.
        self._build_output: defaultdict[str, list[str]] = defaultdict(list)
        self._unanswered_builds: dict[str, Place] = {}

    def take(self, event: Event, line: int) -> None:
        """Take the next event."""
        if event.action == CUT_OFF:
            self.breaks.append(Break("cut off", Place(self._file.name, line)))
        elif event.action == "build-output":
            self._build_output[event.import_path].append(event.output)
        elif event.action == "build-fail":
            self._unanswered_builds[event.import_path] = Place(self._file.name, line)
        else:
            self._take_for_package(event, line)

    def finish(self) -> None:
        """End the packages that have no last event."""
        for name in list(self._open):
            self._close(name, None, Place(self._file.name))
        self.breaks += [Break("cut off", place) for place in self._unanswered_builds.values()]

    def _take_for_package(self, event: Event, line: int) -> None:
        # `go tool test2json` names no package unless it is told one.
        name = event.package or self._file.path.stem
        if event.action == "start" and name in self._open:
            self._close(name, None, Place(self._file.name, line))
        if name not in self._open:
            self._open[name] = Package(name, Place(self._file.name, line), self._environment_field)
        if event.action in OUTCOMES and not event.test:
            self._close(name, event, Place(self._file.name, line))
        else:
            self._open[name].take(event, line)

    def _close(self, name: str, last: Event | None, place: Place) -> None:
        package = self._open.pop(name)
        build = last.failed_build if last else ""
        self._unanswered_builds.pop(build, None)
        self.cases += package.finish(last, place, "".join(self._build_output.get(build, ())))
        self.breaks += package.breaks
        if len(self.cases) > limits.MAX_ITEMS:
            raise limits.too_many(self._file.name)


FORMAT = Format(
    name="go-json",
    kind="tests",
    written_as=".jsonl",
    recognises=_recognises,
    read=file_by_file(_read),
)
