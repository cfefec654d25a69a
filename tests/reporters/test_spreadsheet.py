import csv
import io

import pytest


@pytest.mark.verifies("P-27")
def test_no_cell_becomes_a_formula(project):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "a;=1", "plain", "two\nlines"]
    project.mapped("r.json", [{"id": name, "result": "pass", "notes": f" \t{name}"} for name in names])
    rows = list(csv.DictReader(io.StringIO(project.ok("export", "--format", "csv").out)))
    expected = ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "a;'=1", "plain", "two lines"]
    assert [each["id"] for each in rows] == [each["notes"] for each in rows] == expected
