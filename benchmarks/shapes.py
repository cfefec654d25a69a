"""How the time of `check` grows with the things that a team has many of, besides items."""

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks import data
from benchmarks.timing import PROOFSITE, print_header, print_row, timed

FACTOR = 10
ROWS_IN_AREA = 10
ROWS = {
    "kind": "ledger",
    "path": "rows.csv",
    "id": "id",
    "group": "area",
    "status": "result",
    "id_pattern": r"ROW-\d+b?",
    "verdicts": {"verified": ["pass"], "failed": ["fail"]},
}
TESTS = {"kind": "tests", "path": "junit.xml"}
REQUIREMENTS = {"kind": "requirements", "path": "requirements.json"}


class Shape(NamedTuple):
    """One sort of project, with what its size counts."""

    label: str
    size: int
    write: Callable[[Path, int], None]


def shapes(scratch: Path, sizes: Sequence[int]) -> None:
    """Print the time of `check` for each shape, at its usual size and at ten times that."""
    print_header("Shape", "Size", "`check`", f"At {FACTOR} times the size")
    for number, shape in enumerate(_SHAPES):
        times = []
        for size in (shape.size, FACTOR * shape.size):
            folder = scratch / f"{number}-{size}"
            shape.write(folder, size)
            times.append(f"{timed(folder, [PROOFSITE, 'check'], repeats=3).seconds:.1f} s")
        print_row(shape.label, shape.size, *times)


def _regions(folder: Path, size: int) -> None:
    _write_areas(folder, size)
    for area in range(size):
        filters = (f"verified group=area-{area}", "status=pass")
        own, whole = (f"<!-- proofsite: count rows {each} -->0<!-- /proofsite -->" for each in filters)
        data.write(folder / f"docs_src/area-{area}.md", f"# Area {area}\n\nIt has {own} of the {whole} passes.\n")


def _require(folder: Path, size: int) -> None:
    rules = []
    for area in range(size):
        where = {"area": f"area-{area}"}
        rules.append({"name": f"area-{area}-holds", "source": "rows", "where": where, "verdict": "verified"})
    _write_areas(folder, size, require=rules)


def _waivers(folder: Path, size: int) -> None:
    waiver = {"rule": "failed", "source": "rows", "reason": "The rig is down.", "until": "2099-12-31"}
    _write_areas(folder, size, "fail", waivers=[waiver | {"group": f"area-{area}"} for area in range(size)])


def _unknown_ids(folder: Path, size: int) -> None:
    _write_areas(folder, size)
    lines = [f"- `ROW-{area * ROWS_IN_AREA}b` was split off.\n" for area in range(size)]
    data.write(folder / "docs_src/notes.md", "# Notes\n\n" + "".join(lines))


def _gates(folder: Path, size: int) -> None:
    cases = []
    for part in range(size):
        cases += [f'<testcase classname="test_parts.TestPart{part}" name="test_{step}"/>' for step in range(10)]
    claims = [{"id": f"REQ-{part}", "test_names": [f"test_parts.py::TestPart{part}"]} for part in range(size)]
    _write_traced(folder, claims, cases)


def _output(folder: Path, size: int) -> None:
    # Each of these characters takes three bytes.
    output = "試験" * (size * 1000 // 6)
    case = (
        f'<testcase classname="test_log" name="test_it" verifies="REQ-0"><system-out>{output}</system-out></testcase>'
    )
    _write_traced(folder, [{"id": "REQ-0"}], [case])


def _links(folder: Path, size: int) -> None:
    names = [f"REQ-{number}" for number in range(size)]
    claims = [{"id": name, "parents": names[max(number - 2, 0) : number]} for number, name in enumerate(names)]
    _write_traced(folder, claims, [f'<testcase classname="test_leaf" name="test_it" verifies="{names[-1]}"/>'])


def _write_areas(folder: Path, areas: int, result: str = "pass", **config: object) -> None:
    rows = [f"ROW-{number},area-{number // ROWS_IN_AREA},{result}\n" for number in range(areas * ROWS_IN_AREA)]
    data.write(folder / "rows.csv", "id,area,result\n" + "".join(rows))
    _write_config(folder, sources={"rows": ROWS}, **config)


def _write_traced(folder: Path, claims: Sequence[object], cases: Iterable[str]) -> None:
    data.write(folder / "requirements.json", json.dumps(claims, indent=1))
    data.write(folder / "junit.xml", f'<testsuite name="pytest">{"".join(cases)}</testsuite>')
    _write_config(folder, sources={"requirements": REQUIREMENTS, "unit": TESTS})


def _write_config(folder: Path, **config: object) -> None:
    data.write(folder / "proofsite.yml", json.dumps({"commit_pages": False, **config}, indent=1))


_SHAPES = (
    Shape("Docs with two live regions, and ten items for each", 200, _regions),
    Shape("`require` rules, and ten items for each", 200, _require),
    Shape("Waivers by group, and ten failures for each", 200, _waivers),
    Shape("Unknown ids in docs, and ten items for each", 200, _unknown_ids),
    Shape("Gates on classes of ten tests", 200, _gates),
    Shape("Kilobytes of captured output in Japanese", 2_000, _output),
    Shape("Requirements in a chain, with two parents each", 1_000, _links),
)
