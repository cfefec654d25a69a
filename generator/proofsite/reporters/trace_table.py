"""The trace matrix as CSV: a row for each claim, check and environment."""

from collections.abc import Iterator
from typing import NamedTuple

from proofsite.judge.linked import checks_of
from proofsite.kinds.catalog import kind_named
from proofsite.kinds.claims.gates import gate_label
from proofsite.model import addresses
from proofsite.model.environments import lacking, outcome_word
from proofsite.model.facts import SIGN_OFF, Link, Recorded, Result
from proofsite.model.report import JudgedItem, Report
from proofsite.pages.check_outcomes import LAPSED, lapsed_occasions, outcome_of, outcome_on_record, outcomes_of
from proofsite.reporters.spreadsheet import csv_text

_OF_THE_CLAIM = ("source", "group", "id", "title", "status", "verdict", "basis", "reason", "url")
_NO_RESULT = outcome_word(None)


class _Check(NamedTuple):
    """The columns about one check in one environment."""

    link: str = ""
    check_source: str = ""
    check_group: str = ""
    check: str = ""
    environment: str = ""
    outcome: str = ""
    date: str = ""
    commit: str = ""
    file: str = ""


def to_trace_csv(report: Report) -> str:
    """Return the matrix. The claims' other fields come last, and a claim with no check has one row."""
    claims = list(report.claims.values())
    values = [kind_named(report.by_name[claim.source].kind).values_of(claim) for claim in claims]
    names = list(dict.fromkeys(name for own in values for name in own if name != "title"))
    fixed = (*_OF_THE_CLAIM, *_Check._fields)
    rows = [[*fixed, *[f"field.{name}" if name.casefold() in fixed else name for name in names]]]
    for claim, own in zip(claims, values, strict=True):
        start = [claim.source, claim.group, claim.id, claim.title, claim.status, claim.verdict]
        start += [claim.ruling.basis or "", claim.reason, addresses.url_of(claim.page)]
        end = [
            own.get(name, "") if name in ("text", "notes") else own.get(name, "").replace("\n", ", ") for name in names
        ]
        rows += [[*start, *check, *end] for check in list(_rows_of(report, claim)) or [_Check()]]
    return csv_text(rows)


def _rows_of(report: Report, claim: JudgedItem) -> Iterator[_Check]:
    in_runs = [check for link in claim.links_of("verified-by") for check in _in_runs(report, claim, link)]
    yield from in_runs
    for record in claim.records:
        yield _on_record(claim, record)
    for entry in claim.results:
        outcome = LAPSED if entry.lapse else outcome_of(entry).word
        yield _Check("evidence", check=entry.shown("source"), outcome=outcome, date=entry.shown("date"))
    reported = [each.environment for each in claim.standings if not each.is_missing]
    reported += [check.environment for check in in_runs]
    for name in lacking(claim.shown("environments").splitlines(), reported):
        yield _Check("environments", environment=name, outcome=_NO_RESULT)


def _in_runs(report: Report, claim: JudgedItem, link: Link) -> Iterator[_Check]:
    tests = link.targets
    if not tests.has_results and not tests.items:
        yield _Check(_sort_of(link), check=gate_label(link), outcome=_NO_RESULT)
    lapsed = lapsed_occasions(claim)
    for test in checks_of(report, link):
        for _, word, result in outcomes_of(test, lapsed):
            yield _Check(_sort_of(link), *test.key, result.run.environment, word, *_origin(result))


def _on_record(claim: JudgedItem, record: Recorded) -> _Check:
    names = {link.record_key: gate_label(link) for link in claim.links_of("verified-by")}
    sort, check = "record", names.get(record.link_key, "(a former link)")
    if record.check == SIGN_OFF:
        sort, check = SIGN_OFF, record.shown("by")
    return _Check(sort, "", "", check, record.run.environment, outcome_on_record(record).word, *_origin(record))


def _sort_of(link: Link) -> str:
    if link.owner is None:
        return "test_names"
    return "partial tag" if link.flags else "tag"


def _origin(result: Result) -> tuple[str, str, str]:
    return str(result.day or ""), result.run.commit, result.place.file
