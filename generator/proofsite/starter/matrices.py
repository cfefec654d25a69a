"""Telling a traceability matrix from a table of results. A pass in a matrix was only typed, so it is no proof."""

import re
from collections.abc import Sequence

from proofsite.model.tags import names_in
from proofsite.starter import hints
from proofsite.starter.columns import Columns, has_codes, is_of_the_run, is_remark, share

REQUIREMENT_ID = re.compile(r"(\w+[-_])?(REQ|SRS|SYS|SWR|N?FR|[HL]LR)[-_.A-Z]*\d", re.I)
_FILE_OF_MATRIX = re.compile(r"trace|(?<![a-z])(rtm|vcrm|rvtm)(?![a-z])|(req|verif)\w*\W?matrix", re.I)
_HEADER_OF_TESTS = re.compile(r"test|^tc|verif")
_SURELY_A_TEST = re.compile(r"(?<![a-z])test_\w|\w::\w|\w\.(test|spec)\.\w|^(TC|TEST)[-_]?[A-Z-]*\d", re.I)


def column_of_tests(columns: Columns) -> str:
    """Return a column that names tests, whatever its header, or that has ids under a header about tests."""
    for name, values in columns.items():
        if hints.is_status_name(name) or is_remark(name) or is_of_the_run(name, values):
            continue
        is_about_tests = bool(_HEADER_OF_TESTS.search(hints.key_of(name)))
        if share(values, _SURELY_A_TEST.search) > 0.5 or (is_about_tests and has_codes(values)):
            return name
    return ""


def is_trace_matrix(columns: Columns, links: Columns, main: str, files: Sequence[str], is_result: bool) -> bool:
    """Tell whether each record is a requirement, and not a test. `main` is the id column, where that is known."""
    first = main or next(iter(columns))
    if any(_FILE_OF_MATRIX.search(file.rpartition("/")[2]) for file in files[:1]):
        # A row's number may stand before its id.
        coded = next((name for name in columns if has_codes(columns[name])), first)
        if _has_requirements(coded, columns.get(coded, [])):
            return True
    others = {name: values for name, values in columns.items() if name != first}
    tests = hints.first_named(links.keys() - {first}, hints.TEST_LINK_NAMES) or column_of_tests(others)
    if not tests or not _has_requirements(first, columns.get(first, [])):
        return False
    if main or not is_result:
        return True
    # A rig's table has a "Result" too, but one test in each row, and not the words of the requirement.
    has_one_test_each = all(len(list(names_in(cell))) == 1 for cell in links.get(tests) or columns[tests])
    return not has_one_test_each or bool(hints.first_named(others, hints.TEXT_NAMES))


def _has_requirements(name: str, values: list[str]) -> bool:
    is_named_so = hints.key_of(name) in hints.REQUIREMENT_NAMES and has_codes(values)
    return is_named_so or share(values, REQUIREMENT_ID.match) > 0.5
