"""Which results count for a link, where one test has several: in this run, carried from an earlier one, and on record.

Bad news always counts, unless a later pass has mended it. Of a test's passes only the best counts, and a skip counts
only if it has no pass. Each environment is also weighed by itself.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import chain
from typing import Literal, NamedTuple

from msgspec.structs import replace

from proofsite.judge.mending import mends
from proofsite.model.digests import digest
from proofsite.model.environments import Standing, is_of, standing
from proofsite.model.facts import DOUBTFUL, Precedes, Recorded, Result, Targets
from proofsite.model.grouping import grouped
from proofsite.model.lapses import Lapse
from proofsite.model.problems import quoted
from proofsite.model.report import ROW, JudgedItem
from proofsite.model.verdicts import Verdict

_Outcome = Literal["passed", "failed", "skipped", "doubtful", "weak"]
_WORST_FIRST: tuple[_Outcome, ...] = ("failed", "doubtful", "skipped", "weak")

# How much an entry that is no bad news says for its test.
_NO_PASS, _PASS_IN_QUESTION, _EARLIER_PASS, _PASS_NOW = range(4)


class Counted(NamedTuple):
    """One outcome of one test. Its result may be a record, which has those of other tests too."""

    outcome: _Outcome
    result: Result
    lapse: Lapse | None = None
    # It is on record, and of a row and not of a test.
    is_of_a_row: bool = False


# All that one record says of one test, or one source in one environment: in this run, or else in earlier ones.
_Entry = list[Counted]


def _counted(result: Result, lapses: Sequence[Lapse]) -> Counted:
    """Return how a run of a test counts. A pass has the lapse of its run, if there is one."""
    if result.outcome == "failed":
        return Counted("failed", result)
    if DOUBTFUL in result.flags:
        return Counted("doubtful", result)
    if result.outcome != "verified":
        return Counted("weak" if result.outcome == "partial" else "skipped", result)
    for lapse in lapses:
        if lapse.run.occasion == result.run.occasion:
            return Counted("passed", result, lapse)
    return Counted("passed", result)


class Scales(NamedTuple):
    """Weighs results for one claim, which has some lapses and needs a pass in some environments."""

    lapses: Sequence[Lapse]
    required: Sequence[str]
    precedes: Precedes

    def weighed(self, tests: Sequence[JudgedItem], records: Sequence[Recorded]) -> Targets:
        """Return what counts, of some tests and of the records of their link."""
        counted = [test for test in tests if test.verdict != "excluded"]
        passes, others = ([], counted) if records or self.lapses else _apart_from_plain_passes(counted)
        outcomes: list[Counted] = []
        by_environment: dict[str, list[Counted]] = defaultdict(list)
        # For each test that has no proof: the environments that it has results in.
        gaps = []
        for entries in self._entries_of_each_test(others, records):
            own = self._that_count_of_one_test(entries, by_environment)
            outcomes += own
            if any(each.outcome != "passed" for each in own):
                gaps.append({entry[0].result.run.environment for entry in entries})
        # Plain passes need no weighing, and one of them stands for the others of its run.
        sample = [Counted("passed", result) for result in _one_of_each_run(passes)]
        for each in sample:
            by_environment[each.result.run.environment].append(each)
        sorts = [each.outcome for each in outcomes]
        return replace(
            _where_from([*outcomes, *sample]),
            items=tuple(test.key for test in tests),
            results=(*{id(each.result): each.result for each in outcomes}.values(), *passes),
            passed=sorts.count("passed") + len(passes),
            failed=sorts.count("failed"),
            skipped=sorts.count("skipped"),
            doubtful=sorts.count("doubtful"),
            weak=sorts.count("weak"),
            standings=tuple(_standing(name, own, gaps) for name, own in sorted(by_environment.items()) if name),
            is_set_aside=bool(tests) and not outcomes and not passes,
            holder=_holder(counted, outcomes),
        )

    def _that_count_of_one_test(self, entries: list[_Entry], by_environment: dict[str, list[Counted]]) -> list[Counted]:
        """Return what counts of one test, and add to each environment what counts there."""
        if len(entries) > 1:
            entries = [entry for entry in entries if not _is_mended(entry, entries, self.precedes)]
        overall = _that_count(entries)
        for environment, own in grouped(entries, lambda entry: entry[0].result.run.environment).items():
            there = _that_count(own)
            by_environment[environment] += chain.from_iterable(there)
            # A row must hold in each of its environments, where one pass will do for a test.
            is_a_row = any(entry[0].result.check == ROW or entry[0].is_of_a_row for entry in own)
            if is_a_row and environment:
                overall = overall + [entry for entry in there if entry not in overall]
            elif is_a_row or any(is_of(environment, name) for name in self.required):
                overall = overall + [entry for entry in there if _weight(entry) and entry not in overall]
        return list(chain.from_iterable(overall))

    def _entries_of_each_test(self, tests: Sequence[JudgedItem], records: Sequence[Recorded]) -> Iterable[list[_Entry]]:
        entries: dict[str, list[_Entry]] = {}
        for test in tests:
            entries.setdefault(test.check_name, []).extend(_entries_of(test, self.lapses))
        if records:
            entries = {digest(name): own for name, own in entries.items()}
        for record in records:
            for key, outcome in _outcomes_in(record):
                entries.setdefault(key, []).append([outcome])
        return entries.values()


def _apart_from_plain_passes(tests: Sequence[JudgedItem]) -> tuple[list[Result], list[JudgedItem]]:
    """Return the results of the tests that have only sound passes of this run, as most have, and the other tests."""
    in_question = {test.check_name for test in tests if not _are_plain_passes(test.checks)}
    passes: list[Result] = []
    others = []
    for test in tests:
        if in_question and test.check_name in in_question:
            others.append(test)
        else:
            passes += test.checks
    return passes, others


def _are_plain_passes(results: Sequence[Result]) -> bool:
    for result in results:
        if result.outcome != "verified" or DOUBTFUL in result.flags or result.run.is_earlier or not result.run.is_sound:
            return False
    return True


def _one_of_each_run(passes: Sequence[Result]) -> Iterable[Result]:
    firsts: dict[tuple[int, date | None], Result] = {}
    for result in passes:
        firsts.setdefault((id(result.run), result.own_day), result)
    return firsts.values()


def _standing(environment: str, outcomes: Sequence[Counted], gaps: Sequence[set[str]]) -> Standing:
    """Return what some outcomes come to. A test with no proof counts against them, even if it has no result there."""
    passes = [each for each in outcomes if each.outcome == "passed" and not each.lapse and each.result.run.is_sound]
    sorts = {each.outcome for each in outcomes}
    verdict: Verdict = "partial" if sorts & {"passed", "weak"} else "unverified"
    if "failed" in sorts:
        verdict = "failed"
    elif len(passes) == len(outcomes) and all(environment in gap for gap in gaps):
        verdict = "verified"
    has_pass_now = any(not each.result.run.is_earlier for each in passes)
    return standing(environment, verdict, bool(passes), has_pass_now, any(each.lapse for each in outcomes))


def _holder(tests: Sequence[JudgedItem], outcomes: Sequence[Counted]) -> str:
    """Return the id of a test that has the worst of some outcomes, unless all are passes or that is on a record."""
    held = [each for each in outcomes if each.outcome != "passed"]
    if not held:
        return ""
    worst = min(held, key=lambda each: _WORST_FIRST.index(each.outcome)).result
    return next((quoted(test.id) for test in tests if worst in test.checks), "")


def _where_from(outcomes: Sequence[Counted]) -> Targets:
    """Return targets that tell only of the runs and records that some outcomes are from."""
    # Many outcomes differ only in their test, and the first of those stands for them all.
    alike = {(id(each.result.run), each.result.own_day, each.outcome): each for each in reversed(outcomes)}.values()
    distinct = [each.result for each in reversed(alike)]
    deciding = [each.result for each in alike if each.outcome == "failed"] or distinct
    unsound = [result for result in distinct if not result.run.is_sound]
    origins = {(_origin_of(each.result), each.outcome): each.result for each in alike}
    return Targets(
        origins=tuple({id(result): result for result in reversed(origins.values())}.values()),
        lapses=tuple({id(each.lapse): each.lapse for each in outcomes if each.lapse}.values()),
        sources=tuple(sorted({result.run.source for result in deciding} - {""})),
        unsound=max(unsound, key=lambda result: bool(result.run.breaks), default=None),
        day=min(filter(None, (result.day for result in distinct)), default=None),
    )


def _origin_of(result: Result) -> object:
    if isinstance(result, Recorded):
        return id(result)
    return result.run.occasion, result.day


def _entries_of(test: JudgedItem, lapses: Sequence[Lapse]) -> Iterable[_Entry]:
    entries: dict[tuple[bool, str], _Entry] = {}
    for result in test.checks:
        entries.setdefault((result.run.is_earlier, result.run.environment), []).append(_counted(result, lapses))
    return entries.values()


def _outcomes_in(record: Recorded) -> Iterator[tuple[str, Counted]]:
    for key in sorted(record.passed):
        yield key, Counted("passed", record, record.lapse, key in record.rows)
    for key in sorted(record.skipped):
        in_doubt: _Outcome = "weak" if key in record.rows else "doubtful"
        yield key, Counted(in_doubt if key in record.doubtful else "skipped", record, None, key in record.rows)
    for name in (*record.failed, *record.failed_to_run):
        yield digest(name), Counted("failed", record)


def _is_mended(entry: _Entry, entries: list[_Entry], precedes: Precedes) -> bool:
    """Tell whether an entry is earlier bad news, all of which is mended by other entries of its test."""
    first = entry[0].result
    bad_news = [each.result for each in entry if each.outcome in ("failed", "doubtful") or _is_weak_on_record(each)]
    # The failures on a record have been held against the runs already.
    if not bad_news or not first.run.is_earlier or (isinstance(first, Recorded) and entry[0].outcome == "failed"):
        return False
    passing = [other for other in entries if all(each.outcome == "passed" for each in other)]
    if isinstance(first, Recorded):  # No record mends another: see `Mending`.
        passing = [other for other in passing if not isinstance(other[0].result, Recorded)]
    # A record with a failure of another test has still passed this one.
    passes = [replace(each.result, outcome="verified") for other in passing for each in other]
    return all(any(mends(result, failure, precedes) for result in passes) for failure in bad_news)


def _is_weak_on_record(counted: Counted) -> bool:
    return counted.outcome == "weak" and counted.is_of_a_row


def _that_count(entries: list[_Entry]) -> list[_Entry]:
    """Return those of one test's entries that count."""
    if len(entries) == 1:
        return entries
    bad_news = list(filter(_is_bad_news, entries))
    if any(not entry[0].result.run.is_earlier for entry in bad_news):
        return [entry for entry in entries if entry in bad_news or not entry[0].result.run.is_earlier]
    if any(each.outcome == "failed" for entry in bad_news for each in entry):
        return bad_news
    if bad_news:
        passes = [entry for entry in entries if entry not in bad_news and _weight(entry)]
        return bad_news + (_that_count(passes) if passes else [])
    best = max(map(_weight, entries))
    strongest = [entry for entry in entries if _weight(entry) == best]
    of_this_run = [entry for entry in strongest if not entry[0].result.run.is_earlier]
    return of_this_run or [max(strongest, key=_timestamp)]


def _is_bad_news(entry: _Entry) -> bool:
    for outcome, result, *_ in entry:
        if outcome in ("failed", "doubtful", "weak") or (result.run.breaks and not result.run.is_earlier):
            return True
    return False


def _weight(entry: _Entry) -> int:
    if any(each.outcome != "passed" for each in entry):
        return _NO_PASS
    if any(each.lapse or not each.result.run.is_sound for each in entry):
        return _PASS_IN_QUESTION
    if entry[0].result.run.is_earlier:
        return _EARLIER_PASS
    return _PASS_NOW


def _timestamp(entry: _Entry) -> float:
    time = entry[0].result.run.time
    return time.timestamp() if time else 0
