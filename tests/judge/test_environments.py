import pytest

from support import case
from support.receipts import run
from support.trace import BENCH, PLATFORMS, UNIT, left_out, on_rig, req, tagged

BOTH = PLATFORMS | {"environments": ["linux", "Windows"]}


@pytest.mark.verifies("P-12")
@pytest.mark.parametrize(
    ("windows", "verdict", "where"),
    [
        ("", "verified", "It passed on linux and windows."),
        ("skipped", "verified", "It was skipped on windows; it passed on linux."),
        ("failure", "failed", "It failed on windows; it passed on linux."),
        ('skipped type="pytest.xfail"', "unverified", "It was skipped on windows; it passed on linux."),
    ],
)
def test_a_test_in_two_environments(traced, windows, verdict, where):
    traced.sources(unit=PLATFORMS).reqs(req("R")).ran(case(), on="linux").ran(case(child=windows), on="windows")
    test = traced.items()["test_one"]
    assert (test["verdict"], test["reason"].endswith(where)) == (verdict, True)
    assert test["environments"] == {"linux": "verified", "windows": verdict if windows != "skipped" else "unverified"}


def test_a_skip_and_a_pass_in_one_environment_are_still_repeats(traced):
    traced.sources(unit=PLATFORMS).reqs(req("R")).ran(case(), case(child="skipped"), on="linux")
    assert traced.verdicts()["test_one"] == "unverified"


@pytest.mark.verifies("P-12")
@pytest.mark.parametrize(
    ("rows", "verdict", "repeats"),
    [
        (["one,pass", "two,pass"], "verified", {}),
        (["one,pass", "two,todo"], "partial", {}),
        (["one,pass", "two,old"], "verified", {}),
        (["one,old", "two,old"], "excluded", {}),
        (["one,pass", "two,fail"], "failed", {}),
        (["one,pass", "ONE,todo", "two,todo"], "unverified", {"duplicate-conflict": 1}),
        (["one,pass", "one,pass", "two,todo"], "partial", {"duplicate-row": 1}),
    ],
)
def test_a_row_must_hold_in_all_its_environments(traced, rows, verdict, repeats):
    traced.sources(bench=BENCH | {"environment": "Rig"}).reqs(req("R", test_names=["a"]))
    traced.bench(*[f"a,{row}" for row in rows], header="id,rig,result")
    assert traced.verdicts() == {"a": verdict, "R": "unverified" if verdict == "excluded" else verdict}
    assert {rule: count for rule, count in traced.rule_counts().items() if "duplicate" in rule} == repeats


def test_and_in_all_those_that_its_source_needs(traced):
    traced.sources(bench=BENCH | {"environment": "rig", "environments": ["one", "two"]}).reqs(req("R"))
    traced.bench("a,one,pass", "a,two,pass", "b,one,pass", header="id,rig,result")
    assert traced.verdicts("bench") == {"a": "verified", "b": "partial"}


def test_a_validations_layers_are_no_repeats_in_two_environments(project):
    source = {"kind": "validation", "path": "v.csv", "id": "id", "layers": "run", "environment": "os"}
    project.config({"sources": {"v": source | {"verdicts": BENCH["verdicts"]}}})
    project.write("v.csv", "id,os,run\na,one,pass\na,two,fail\n")
    assert project.items()["a"]["environments"] == {"one": "verified", "two": "failed"}
    assert project.rule_counts() == {"failed": 1}


@pytest.mark.verifies("P-13")
@pytest.mark.parametrize("windows", [None, "", left_out("test_R")])
def test_an_environment_that_must_report_and_has_not_breaks_the_run(traced, windows):
    traced.sources(unit=BOTH).reqs(req("R")).ran(tagged("R"), on="linux")
    if windows is not None:
        traced.write("results/windows/j.xml", f"<testsuite>{windows}</testsuite>")
    assert "verified" not in traced.verdicts().values()
    (finding,) = traced.findings("broken-run")
    assert (finding["file"], 'The environment "Windows" must report' in finding["message"]) == ("proofsite.yml", True)
    assert traced.run("record").code == 1


def test_carried_results_have_reported(traced):
    traced.sources(unit=BOTH | {"optional": True}).reqs(req("R", environments=["linux", "windows"]))
    traced.write("old.json", traced.ran(tagged("R"), on="linux").ok("export").out)
    traced.forget().ran(tagged("R"), on="windows")
    assert (traced.standing("R"), traced.standing("R", "--previous", "old.json")) == ("partial", "verified record")


def test_a_receipt_names_the_environment_unless_the_path_does_and_a_field_names_one_within_it(traced):
    traced.sources(unit={"kind": "tests", "path": "results/*.xml", "environment": "hostname"}).reqs(req("R"))
    run(traced, "--env", "linux", j=case(attributes='hostname="webkit"') + case())
    assert list(traced.items()["test_one"]["environments"]) == ["linux", "linux/webkit"]
    traced.sources(unit={"kind": "tests", "path": "results/{env}.xml"})
    assert list(traced.items()["test_one"]["environments"]) == ["j"]


def test_a_test_that_broke_before_it_told_its_environment_has_the_only_one_of_its_file(traced):
    traced.sources(unit=UNIT | {"environment": "rig"}).reqs(req("R"))
    traced.ran(on_rig("a", case()), tagged("R", "fail"), case(name="test_two"))
    items = traced.items()
    assert (items["test_R"]["environments"], items["test_two"].get("environments")) == ({"a": "failed"}, None)
    # Where each test has an environment of its own, another's says nothing.
    traced.ran(on_rig("chromium", case(name="test_a[chromium]")), case(name="test_a[webkit]", child="error"))
    assert "environments" not in traced.items()["test_a[webkit]"]
