import csv
import io

import pytest

from support.receipts import run
from support.trace import BENCH, PLATFORMS, req, tagged


def table(traced, *columns):
    rows = csv.DictReader(io.StringIO(traced.ok("export", "--format", "trace").out))
    return [tuple(row[column] for column in columns) for row in rows]


@pytest.mark.verifies("P-27")
def test_a_row_for_each_claim_check_and_environment_with_the_teams_fields(traced):
    traced.sources(unit=PLATFORMS, bench=BENCH).bench("MT-1,mock,")
    traced.reqs(
        req("top", Owner="=cmd()", outcome="theirs"),
        req("A", "top", environments=["mac"], test_names=["MT-1", "test_gone.py"]),
        req("B", verification="review", evidence="Tried it."),
    )
    traced.ran(tagged("A"), on="linux").ran(tagged("A", "skip"), on="windows")
    traced.ok("record", "B", "--by", "us", "--note", "Read.")
    assert table(traced, "id", "link", "check", "environment", "outcome", "parents") == [
        ("top", "", "", "", "", ""),
        ("A", "test_names", "MT-1", "", "partly passed", "top"),
        ("A", "test_names", "test_gone.py", "", "no result", "top"),
        ("A", "tag", "test_A", "linux", "passed", "top"),
        ("A", "tag", "test_A", "windows", "skipped", "top"),
        ("A", "environments", "", "mac", "no result", "top"),
        ("B", "sign-off", "us", "", "passed", ""),
        ("B", "evidence", "Tried it.", "", "partly passed", ""),
    ]
    assert table(traced, "verdict", "Owner", "field.outcome")[0] == ("partial", "'=cmd()", "theirs")


def test_a_pass_that_does_not_count_says_why(traced):
    run(traced.reqs(req("A")), code=3, j=tagged("A"))
    assert table(traced, "verdict", "outcome", "file") == [("partial", "run broke", "results/j.xml")]


def test_so_does_one_that_lapsed_while_another_environment_holds(traced):
    traced.reqs(req("A", covers=["a.c"])).write("a.c", "1").commit()
    run(traced, "--env", "windows", windows=tagged("A"))
    run(traced.write("a.c", "2"), "--env", "linux", linux=tagged("A"))
    assert table(traced, "environment", "outcome") == [("linux", "passed"), ("windows", "lapsed")]


LAYERS = {key: BENCH[key] for key in ("path", "id", "verdicts")} | {"kind": "validation", "layers": ["build", "run"]}


def test_a_validation_has_one_row_for_each_environment_and_for_a_failure_that_names_none(traced):
    traced.sources(bench=LAYERS | {"decisive": "run", "environment": "rig"})
    traced.reqs(req("A", test_names=["V-1"]), req("B", test_names=["V-2"], environments=["hw"]))
    traced.bench("V-1,,fail,", "V-1,hw,,pass", "V-2,sim,pass,pass", "V-2,hw,pass,", header="id,rig,build,run")
    assert table(traced, "id", "environment", "outcome") == [
        ("A", "", "failed"),
        ("A", "hw", "passed"),
        ("B", "hw", "partly passed"),
        ("B", "sim", "passed"),
    ]


def test_an_expected_failure_is_no_skip(traced):
    assert table(traced.reqs(req("A")).ran(tagged("A", "xfail")), "outcome") == [("not passed",)]
