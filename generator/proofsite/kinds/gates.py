"""Matching a plan's `test_names` to this run's cases, by whole names only."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from proofsite.formats.runner_text import OUTCOMES
from proofsite.model.details import Case, Gate, GateCase
from proofsite.model.report import Item

_SOURCE_FILE = re.compile(r"(.+)\.(py|[cm]?[jt]sx?|java|kt|scala|go|rs|php|phpt|rb|cs|swift|cc|cpp|c)")
_SEPARATOR = re.compile(r"::|[./\\$+]")
# A parameter set or a subtest: `test[1]`, `test(int)[1]`, `TestGo/sub`, or PHPUnit's wording.
_VARIANT = re.compile(r"([^\s\[(/]+)(?:\[.*\]|\(.*\)(?:\[.*\])?|/\S*| with data set .*)", re.DOTALL)


@dataclass
class _Scope:
    """The cases that share a file, module and class."""

    classes: tuple[str, ...]
    extension: str
    cases: list[tuple[Item, Case]] = field(default_factory=list)
    by_name: defaultdict[str, list[tuple[Item, Case]]] = field(default_factory=lambda: defaultdict(list))

    def add(self, item: Item, case: Case) -> None:
        self.cases.append((item, case))
        variant = _VARIANT.fullmatch(case.name)
        for name in ("",) if case.stands_for else {case.name, variant[1] if variant else case.name} - {""}:
            self.by_name[name].append((item, case))


class Gates:
    def __init__(self, tests: Iterable[Item] = ()) -> None:
        self._scopes: defaultdict[tuple[str, str], list[_Scope]] = defaultdict(list)
        self._matched: dict[str, Gate] = {}
        scopes: dict[tuple[str, str, str, bool], _Scope] = {}
        cases = [(item, item.detail) for item in tests if isinstance(item.detail, Case)]
        for item, case in cases:
            for file in (case.file, *case.other_files):
                where = (case.suite, case.stands_for or case.classname or case.suite, file, item.verdict == "failed")
                scope = scopes.get(where) or scopes.setdefault(where, self._index(*where))
                scope.add(item, case)
        # An error of a suite itself fails every class in it.
        broken = {
            case.suite: (item, case) for item, case in cases if case.stands_for and not case.name + case.classname
        }
        for (suite, *_), scope in scopes.items():
            if suite in broken:
                scope.add(*broken[suite])

    def _index(self, suite: str, owner: str, file: str, failed: bool) -> _Scope:
        paths = [
            _slashed(path) for path in (file, suite, owner) if path and (path == file or _SOURCE_FILE.fullmatch(path))
        ]
        parts = _SEPARATOR.split(owner)
        # Classes start with a capital. Whatever comes before them is the module, and only a whole one can be named.
        module_end = max((end for end, part in enumerate(parts, 1) if not re.match("[A-Z0-9]", part)), default=0)
        if failed and not paths and module_end > 1:
            # A class may be in lower case after all. Where that is in doubt, a failure counts and a pass does not.
            module_end -= 1
        scope = _Scope(tuple(parts[module_end:]), paths[0].rpartition(".")[2] if paths else "")
        keys = {("file", "/".join(tail)) for path in paths for tail in _tails(path.split("/"))}
        for end in range(max(module_end, 1), len(parts) + 1):
            keys.update(("name", ".".join(tail)) for tail in _tails(parts[:end]))
        for path in paths:
            keys.update(("name", ".".join(tail)) for tail in _tails(path.rpartition(".")[0].split("/")))
        for key in keys | {("name", ".".join(_SEPARATOR.split(suite)))}:
            self._scopes[key].append(scope)
        return scope

    def match(self, name: str) -> Gate:
        if name not in self._matched:
            found = {item.key: case for item, case in self._cases(name)}
            runs = Counter(run.outcome for case in found.values() for run in case.runs)
            worst = {key: min((run.outcome for run in case.runs), key=OUTCOMES.index) for key, case in found.items()}
            red = [key for key, outcome in worst.items() if outcome in ("failed", "error")]
            self._matched[name] = Gate(
                name,
                tuple(GateCase(key, worst[key]) for key in sorted(worst, key=lambda k: (OUTCOMES.index(worst[k]), k))),
                passed=runs["passed"],
                failed=runs["failed"] + runs["error"],
                skipped=runs["skipped"],
                sources=tuple(sorted({source for source, _, _ in red or found})),
            )
        return self._matched[name]

    def _cases(self, name: str) -> Iterator[tuple[Item, Case]]:
        # A parameter id may itself hold `::`.
        stem, bracket, parameters = name.partition("[")
        parts = f"{stem}{bracket}".split("::")
        parts[-1] += parameters
        # Rust and C++ write `::` inside a module's name too, so the name may split at any of them.
        for split in range(1, len(parts) + 1):
            rest = parts[split:]
            for scope in self._named("::".join(parts[:split])):
                if not rest or _holds(scope.classes, rest):
                    yield from scope.cases
                    continue
                yield from scope.by_name.get("", ())
                yield from scope.by_name.get("::".join(rest), ())
                if len(rest) > 1 and _holds(scope.classes, rest[:-1]):
                    yield from scope.by_name.get(rest[-1], ())

    def _named(self, name: str) -> Iterator[_Scope]:
        path = _slashed(name)
        yield from self._scopes.get(("file", path), ())
        if file := _SOURCE_FILE.fullmatch(path):
            # Many runners give no file, only the module that it is imported as.
            modules = self._scopes.get(("name", file[1].replace("/", ".")), ())
            yield from (scope for scope in modules if scope.extension in ("", file[2]))
        else:
            yield from self._scopes.get(("name", ".".join(_SEPARATOR.split(name))), ())


def _slashed(path: str) -> str:
    return path.replace("\\", "/").removeprefix("./")


def _tails(parts: list[str]) -> Iterator[list[str]]:
    # Jest puts whole sentences in a class name. No path or module has that many parts.
    return (parts[start:] for start in range(max(0, len(parts) - 30), len(parts)))


def _holds(classes: tuple[str, ...], wanted: list[str]) -> bool:
    return any(list(classes[start : start + len(wanted)]) == wanted for start in range(len(classes)))
