import pytest

from support import case, task
from support.receipts import run
from support.trace import BENCH, UNIT, req


@pytest.mark.parametrize(
    ("kind", "more"), [("requirements", {}), ("plan", {"status": "state", "states": {"done": "done"}})]
)
def test_every_row_of_a_repeated_claim_has_its_files_watched(traced, kind, more):
    traced.sources(reqs={"kind": kind, "path": "reqs.json", "id": "id", **more}, unit=UNIT)
    rows = [task("R", test_names=[f"test_{x}.py"], covers=[f"{x}.c"], remark=x) for x in "ab"]
    traced.write("reqs.json", rows).write("a.c", "1").write("b.c", "1").commit()
    run(traced, j=case("tests.test_a") + case("tests.test_b"))
    assert traced.standing("R") == "verified run"
    assert traced.ok("export", "--format", "trace").out.count(",test_names,unit,") == 2
    assert traced.write("b.c", "2").standing("R") == 'partial "b.c" changed'


def test_rows_that_leave_the_other_cells_blank_are_one_requirement(traced):
    traced.sources(bench=BENCH).bench("M1,pass,", "M2,pass,")
    traced.reqs(req("R", title="Doses.", test_names="M1", owner="us"), req("R", test_names="M2"))
    assert (traced.items()["R"]["title"], traced.items()["R"]["fields"]["test_names"]) == ("Doses.", "M1\nM2")
    assert not traced.findings("duplicate-row")


def test_an_excluded_row_gives_its_parent_no_child(traced):
    traced.sources(bench=BENCH).bench("M,pass,")
    traced.reqs(req("old"), req("new"), req("R", "old", status="obsolete"), req("R", "new", test_names="M"))
    assert traced.verdicts("reqs") == {"old": "unverified", "new": "verified", "R": "verified"}
