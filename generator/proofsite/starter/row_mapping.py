"""Telling from some records whether they are requirements, tasks or results, and which field holds what."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from proofsite.files.tree import entries, text_of
from proofsite.model.problems import closest
from proofsite.model.tags import names_in
from proofsite.starter import hints
from proofsite.starter.columns import (
    Columns,
    Object,
    has_codes,
    has_few_words,
    is_remark,
    plain_columns,
    share,
    share_of_words,
)
from proofsite.starter.identity import identity_of_claims, identity_of_results, main_id, main_id_of_results
from proofsite.starter.matrices import REQUIREMENT_ID, column_of_tests, is_trace_matrix
from proofsite.starter.proposal import Proposal

# A column that scores less than this is not offered as the status.
_LEAST_SCORE = 0.3
_SHALL = re.compile(r"\bshall\b", re.I)
_NAME_OF_TEST = re.compile(r"[\d_/:]|\.\w|test", re.I)
# A requirements source refuses a column that is nearly one of these, until its mapping says whether it is.
_GUARDED = ("parents", "test_names", "environments", "covers")


def proposal_for(
    rows: Sequence[Object], files: Sequence[str] = (), status: str = "", main: str = ""
) -> Proposal | None:
    """Return the likeliest mapping of some records, if they look like claims or results.

    `files` has the name of each record's file, where there are several. A `status` and a `main` part of
    the id are taken as they are given.
    """
    columns = plain_columns(rows)
    if len(columns) < 2:
        return None
    scores = {name: _status_score(name, values) for name, values in columns.items()}
    candidates = sorted((name for name in columns if scores[name] >= _LEAST_SCORE), key=lambda name: -scores[name])
    if status in columns:
        candidates = [status, *[name for name in candidates if name != status]]
    status = candidates[0] if candidates else ""
    links = _link_columns(rows)
    start = Proposal(
        kind=_kind_of(columns, links, status, hints.keys_of(name for row in rows for name in row), main, files),
        id=(main,) if main in columns else (),
        status=status,
        rivals=tuple(candidates[1:]),
        words=Counter(columns.get(status, ())),
        field_names=tuple(columns),
        rows=len(rows),
        score=min(scores.get(status, 1), 1) + len(rows).bit_length() + (1 if len(rows) > 1 else 0),
    )
    if start.kind == "requirements":
        return _as_claims(start, columns, links)
    if not status or status == "key":
        return None
    if start.kind == "plan":
        return _as_claims(start, columns, links)
    return _as_results(start, columns, links, files or [""] * len(rows))


def _status_score(name: str, values: list[str]) -> float:
    """Score how much a column looks like a status: by its words, and above all by its name."""
    score = share_of_words(values, hints.STATUS_WORDS)
    key = hints.key_of(name)
    if hints.NOT_THE_REAL_RESULT.search(key):
        return _LEAST_SCORE if score else 0
    if not score and not has_few_words(values):
        return 0
    if key in hints.STATUS_NAMES:
        score += 2
    elif key.endswith(hints.STATUS_NAMES):
        score += 1
    # Beside a status of the work, the result of its test is the one that counts.
    score += 2 * share_of_words(values, hints.TEST_WORDS)
    if len(set(values)) > 1:  # This only breaks a tie.
        score += 0.01
    return score


def _link_columns(rows: Sequence[Object]) -> Columns:
    """Return the fields that are named like links, with the names of a list on a line each."""
    wanted = {*hints.PARENT_NAMES, *hints.TEST_LINK_NAMES, *hints.REQUIREMENT_NAMES}
    names = dict.fromkeys(name for row in rows for name in row if hints.key_of(name) in wanted)
    return {name: ["\n".join(map(text_of, entries(row.get(name)))) for row in rows] for name in names}


def _kind_of(columns: Columns, links: Columns, status: str, names: set[str], main: str, files: Sequence[str]) -> str:
    words = hints.keys_of(columns.get(status, ()))
    if status and not names.isdisjoint(hints.TRACKER_NAMES):
        return "plan"
    if hints.first_named(links, ("verifiedby", "derivedfrom")) and not _is_signed_off(columns, words):
        return "requirements"
    is_result = hints.key_of(status).endswith(("result", "outcome", "verdict"))
    if not is_result and _has_shall(columns):
        return "requirements"
    if is_trace_matrix(columns, links, main, files, is_result):
        return "requirements"
    if not words.isdisjoint(hints.TEST_WORDS):
        return "ledger"
    if not is_result and _have_ids_of_requirements(columns, links, status):
        return "requirements"
    if not names.isdisjoint(hints.WORK_NAMES) or not words.isdisjoint(hints.WORK_WORDS | {"open", "closed"}):
        return "plan"
    return "ledger"


def _is_signed_off(columns: Columns, words: set[str]) -> bool:
    """Tell whether records are results, and "Verified by" is who saw them."""
    by = columns.get(hints.first_named(columns, ["verifiedby"]), [])
    return not words.isdisjoint(hints.TEST_WORDS) and not _is_empty_or(by, _NAME_OF_TEST)


def _has_shall(columns: Columns) -> bool:
    return any(share(values, _SHALL.search) >= 0.3 for values in columns.values())


def _have_ids_of_requirements(columns: Columns, links: Columns, status: str) -> bool:
    ids = columns.get(main_id(columns, (*hints.REQUIREMENT_ID_NAMES, *hints.ID_NAMES)), [])
    if hints.first_named(columns, hints.REQUIREMENT_NAMES) or share(ids, REQUIREMENT_ID.match) > 0.5:
        return True
    return not status and has_codes(ids) and bool(hints.first_named(links, hints.PARENT_NAMES))


def _as_claims(start: Proposal, columns: Columns, links: Columns) -> Proposal:
    is_plan = start.kind == "plan"
    has_tested = not hints.keys_of(start.words).isdisjoint(hints.TEST_WORDS)
    status = start.status if is_plan or has_tested or hints.is_status_name(start.status) else ""
    others = {name: values for name, values in columns.items() if name != status}
    main = "".join(start.id) or _id_of_claims(others, is_plan)
    if main not in others:
        return replace(start, id=())
    ids = others.pop(main)
    group = _group_in(others)
    title = hints.first_named(others, (*hints.TITLE_NAMES[:-1], "requirementtitle", "requirementname"))
    text = hints.first_named(others, hints.TEXT_NAMES)
    text = text or next((name for name in others if name != title and share(others[name], _SHALL.search) >= 0.3), "")
    if not title:
        title, text = text, ""
    fields = _links_of_claims(others, {name: links[name] for name in links if name not in (main, title, text)}, ids)
    if platforms := _platforms_in(others):
        fields["environments"] = platforms
    if not is_plan and has_tested and "test_names" not in fields:
        unread = {name: values for name, values in others.items() if name not in (title, text, *fields.values())}
        if tests := column_of_tests(unread):
            fields["test_names"] = tests
    if not is_plan:
        fields |= _text_and_near_misses(fields, text, [name for name in {*others, *links} if name != main])
    blanks = [""] * start.rows
    # A requirement's id means the same one in every group.
    groups = others[group] if group and is_plan else blanks
    identity = identity_of_claims(ids, groups, others.get(title, blanks), main)
    return replace(
        start,
        id=identity.id,
        repeats=identity.repeats,
        status=status,
        words=start.words if status else Counter(),
        rivals=tuple(filter(hints.is_status_name, start.rivals)),
        group=group,
        title=title,
        fields={name: column for name, column in fields.items() if hints.key_of(name) != hints.key_of(column)},
        lacking_id=ids.count(""),
        is_sure=_are_surely_claims(start, columns, ids, has_wording=bool(title), has_tests="test_names" in fields),
    )


def _id_of_claims(columns: Columns, is_plan: bool) -> str:
    if is_plan:
        return main_id(columns, [name for name in hints.ID_NAMES if name not in hints.TEST_LINK_NAMES])
    coded = {name: values for name, values in columns.items() if has_codes(values)}
    named = hints.first_named(coded, ("id", *hints.REQUIREMENT_NAMES))
    links = (*hints.TEST_LINK_NAMES, *hints.PARENT_NAMES)
    others = {name: values for name, values in columns.items() if hints.key_of(name) not in links}
    return named or main_id(others, (*hints.REQUIREMENT_ID_NAMES, *hints.ID_NAMES))


def _are_surely_claims(start: Proposal, columns: Columns, ids: list[str], has_wording: bool, has_tests: bool) -> bool:
    if start.kind == "requirements":
        has_id = has_codes(ids) or (_has_shall(columns) and share(ids, lambda name: " " not in name) > 0.8)
        has_tested = not hints.keys_of(start.words).isdisjoint(hints.TEST_WORDS)
        return has_id and (has_wording or has_tests or has_tested)
    if not hints.keys_of(columns).isdisjoint(hints.TRACKER_NAMES):
        return True
    has_work_words = not hints.keys_of(start.words).isdisjoint(hints.WORK_WORDS)
    is_list_of_work = has_work_words or (has_codes(ids) and has_wording)
    return hints.is_status_name(start.status) and is_list_of_work and start.rows > 1


def _links_of_claims(columns: Columns, links: Columns, ids: list[str]) -> dict[str, str]:
    """Return the columns that surely hold a claim's parents, its tests and its method of verification."""
    fields = {}
    methods = [
        name for name in columns if share(columns[name], lambda word: hints.key_of(word) in hints.METHOD_WORDS) > 0.5
    ]
    if method := hints.first_named(methods, hints.METHOD_NAMES):
        fields["verification"] = method
    tests = [name for name in links if name != method and not _may_name_people(name, links[name])]
    if test_names := hints.first_named(tests, hints.TEST_LINK_NAMES):
        fields["test_names"] = test_names
    known = set(ids)
    parents = [
        name
        for name, values in links.items()
        if has_codes(values) or all(known.issuperset(names_in(cell)) for cell in values)
    ]
    if parent := hints.first_named(parents, hints.PARENT_NAMES):
        fields["parents"] = parent
    return fields


def _platforms_in(columns: Columns) -> str:
    """Return the column that says where each claim must pass."""
    if name := hints.first_named(columns, hints.PLATFORM_LIST_NAMES):
        return name
    name = hints.first_named(columns, hints.PLATFORM_NAMES)
    words = hints.keys_of(word for cell in columns.get(name, ()) for word in names_in(cell))
    return "" if words.isdisjoint(hints.PLATFORM_WORDS) else name


def _may_name_people(name: str, values: list[str]) -> bool:
    """Tell whether a column such as "Verified by" has nothing that looks like the name of a test."""
    return hints.key_of(name).endswith("by") and not _is_empty_or(values, _NAME_OF_TEST)


def _is_empty_or(values: list[str], pattern: re.Pattern[str]) -> bool:
    return not any(values) or share(values, pattern.search) > 0.5


def _text_and_near_misses(fields: dict[str, str], text: str, names: list[str]) -> dict[str, str]:
    """Return the column of a requirement's text, and say that no other column is a built-in field misspelt."""
    more = {"text": text} if text else {}
    unread = sorted(name for name in names if name not in fields.values())
    for name in _GUARDED:
        near = closest(name, unread, cutoff=0.8)
        if near and name not in fields and hints.key_of(near) != hints.key_of(name):
            more[name] = ""
    return more


def _as_results(start: Proposal, columns: Columns, links: Columns, files: Sequence[str]) -> Proposal:
    with_results = [name for name in start.rivals if _holds_results(name, columns[name])]
    others = {name: values for name, values in columns.items() if name not in (start.status, *with_results)}
    group = _group_in(others)
    groups = others.pop(group, [""] * start.rows)
    main = "".join(start.id) or main_id_of_results(others)
    if not main and group:
        main, others[group], group, groups = group, groups, "", [""] * start.rows
    is_contested = any(hints.NOT_THE_REAL_RESULT.search(hints.key_of(name)) for name in with_results)
    found = replace(
        start,
        group=group,
        is_contested=is_contested,
        layers=(start.status, *with_results) if with_results and not is_contested else (),
        score=start.score + (0.6 if group else 0),
    )
    if main not in others:
        return replace(found, id=(), score=found.score - 2)
    claims = [name for name in links if name != main and has_codes(links[name])]
    verifies = hints.first_named(claims, hints.REQUIREMENT_NAMES)
    identity = identity_of_results(others, main, groups, files)
    return replace(
        found,
        id=identity.id,
        environment=identity.environment,
        repeats=identity.repeats,
        title=hints.first_named([name for name in others if name not in identity.id], hints.TITLE_NAMES),
        fields={"verifies": verifies} if verifies and verifies not in identity.id else {},
        lacking_id=_without_id(others, identity.id),
        is_sure=start.rows > 1 and _are_surely_results(start.status, columns[start.status]),
    )


def _without_id(columns: Columns, parts: Sequence[str]) -> int:
    cells = [columns[part] for part in parts if part in columns]
    return sum(not any(row) for row in zip(*cells, strict=True))


def _holds_results(name: str, values: list[str]) -> bool:
    return not is_remark(name) and not hints.keys_of(values).isdisjoint(hints.RESULT_WORDS)


def _are_surely_results(name: str, values: list[str]) -> bool:
    """Tell results from a list of settings, in which "error" is a common word too."""
    has_tested = not hints.keys_of(values).isdisjoint(("pass", "passed", "fail", "failed"))
    is_mostly_results = share_of_words(values, hints.RESULT_WORDS) > 0.8
    return has_tested and (hints.is_status_name(name) or is_mostly_results)


def _group_in(columns: Columns) -> str:
    """Return the field that sorts records into groups. What holds a record always does."""
    if any(columns.get(hints.OUTLINE, ())):
        return hints.OUTLINE
    repeating = [name for name, values in columns.items() if any(values) and len(set(values)) < len(values)]
    return hints.first_named(repeating, hints.GROUP_NAMES)
