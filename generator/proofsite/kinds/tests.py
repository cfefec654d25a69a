"""Test results. Cases with the same suite, class and name are one item with several runs."""

import re
from collections import Counter, defaultdict
from pathlib import Path

from proofsite.formats.ctrf import read_ctrf
from proofsite.formats.runner_text import OUTCOMES, Result
from proofsite.kinds.reading import Judged, Reading
from proofsite.model.details import Case, CaseRun, Outcome
from proofsite.model.report import DEFAULT_GROUP, Item, Word
from proofsite.model.verdicts import Verdict

_RULINGS: dict[Outcome, tuple[Verdict, str, str]] = {
    "passed": ("verified", "It ran and passed.", ""),
    "skipped": ("unverified", "It was skipped, which proves nothing.", "Run it."),
    "failed": ("failed", "It ran and failed.", "Fix the fault, and run it again."),
    "error": ("failed", "It broke with an error before it could pass.", "Fix the error, and run it again."),
}
LEGEND = tuple(Word(outcome, verdict, reason) for outcome, (verdict, reason, _) in _RULINGS.items())

# unittest-xml-reporting puts the time of the run in each suite's name, which would move every address on every run.
_TIMESTAMP = re.compile(r"-\d{14}$")

_WHOLE_CLASS = re.compile(r"|\[(build|setup) failed\]|Failure|initializationError|classMethod|setUpClass.*")

_Identity = tuple[tuple[str, ...], str, str]


def judge_tests(reading: Reading) -> Judged:
    runs: defaultdict[_Identity, list[Result]] = defaultdict(list)
    for file in reading.files:
        results = []
        with reading.problems.gathered():
            if file.format == "xml":
                from proofsite.formats.junit import read_junit  # The SAX modules are slow to import.

                results = read_junit(file)
            else:
                results = read_ctrf(file)
        reading.count(len(results), file)
        for result in results:
            _drop_root(result, reading.project.root)
            suites = tuple(_TIMESTAMP.sub("", suite) for suite in result.suites)
            name = result.name or ("(suite error)" if result.of_suite else "(unnamed)")
            runs[suites, result.classname or (result.file if not any(suites) else ""), name].append(result)
    names = _names(sorted(runs))
    items = [_item(reading.name, *name, identity, runs[identity]) for identity, name in names.items()]
    return Judged(items, LEGEND, Counter(result.outcome for results in runs.values() for result in results))


def _drop_root(result: Result, root: Path) -> None:
    """Runners write absolute paths, which differ between machines and have no place on the site."""
    if root.parent == root:
        return

    def relative(text: str) -> str:
        for spelling in (str(root), root.as_posix()):
            if spelling in text:
                text = re.sub(rf"(?<![\w/.]){re.escape(spelling)}(?:[/\\]|(?![\w-]))", "", text.replace("file://", ""))
        return text

    result.suites = tuple(map(relative, result.suites))
    result.classname, result.name = relative(result.classname), relative(result.name)
    result.file, result.message = relative(result.file), relative(result.message)


def _names(identities: list[_Identity]) -> dict[_Identity, tuple[str, str]]:
    """A group and an id for each test: short ones, unless that would make two tests one."""
    short = {identity: _short_name(*identity) for identity in identities}
    uses = Counter((group.casefold(), name) for group, name in short.values())
    taken, names = set(uses), {}
    for identity, (group, name) in short.items():
        if uses[group.casefold(), name] > 1:
            suites, classname, _ = identity
            name = full = "::".join(filter(None, [*suites, classname, identity[2]]))
            copies = 1
            while (group.casefold(), name) in taken:
                copies += 1
                name = f"{full} ({copies})"
            taken.add((group.casefold(), name))
        names[identity] = group, name
    return names


def _short_name(suites: tuple[str, ...], classname: str, name: str) -> tuple[str, str]:
    # pytest puts everything in one suite of that name, so its modules and classes make better groups.
    suite = next((suite for suite in reversed(suites) if suite not in ("", "pytest")), "")
    group = suite or classname or DEFAULT_GROUP
    return group, name if classname in ("", group, name) else f"{classname}::{name}"


def _item(source: str, group: str, name: str, identity: _Identity, results: list[Result]) -> Item:
    worst = min(results, key=lambda result: OUTCOMES.index(result.outcome))
    verdict, reason, next_step = _RULINGS[worst.outcome]
    if len(results) > 1:
        outcomes = Counter(result.outcome for result in results)
        each = ", ".join(f"{outcomes[outcome]} {outcome}" for outcome in OUTCOMES if outcomes[outcome])
        reason += f" It has {len(results)} runs ({each}), and the worst one counts."
    if worst.outcome == "passed" and any(result.flaky for result in results):
        reason += " It is flaky: it passed only when tried again."
    case = Case(
        suite=identity[0][-1] if identity[0] else "",
        classname=worst.classname,
        name=worst.name,
        file=worst.file,
        runs=tuple(CaseRun(result.outcome, result.seconds, result.message, result.flaky) for result in results),
        stands_for=_stands_for(worst),
        other_files=tuple(sorted({result.file for result in results} - {worst.file})),
    )
    return Item(
        source=source,
        group=group,
        id=name,
        status=worst.outcome,
        verdict=verdict,
        claim=f'The runner reported "{worst.outcome}".',
        reason=reason,
        next_step=next_step,
        place=worst.place,
        detail=case,
        other_files=tuple(result.place.file for result in results),
    )


def _stands_for(result: Result) -> str:
    """Each runner has its own way to say that a whole file or class could not be run."""
    suite = result.suites[-1] if result.suites else ""
    if result.of_suite:
        return suite or "(suite)"
    if result.outcome == "passed":
        return ""
    if not result.classname and (suite == "pytest" or result.message.startswith("collection ")):
        return result.name
    if result.classname == "Test suite failed to run":
        return result.name or suite
    is_whole = _WHOLE_CLASS.fullmatch(result.name) or result.name == result.classname == suite
    return (result.classname or suite) if is_whole else ""
