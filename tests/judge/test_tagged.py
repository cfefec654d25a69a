import pytest

from support import case, junit, task
from support.receipts import run
from support.trace import BENCH, PLATFORMS, UNIT, req, tagged

BROKEN_IMPORT = '<testcase classname="" name="tests.test_b"><error message="collection failure"/></testcase>'


@pytest.mark.parametrize("written", ["r-1", "R_1", "R-1 R-2", "R-1/R-2", "['R-1', 'R-2']"])
def test_a_tag_that_is_nearly_an_id_counts_for_a_failure_and_not_for_a_pass(traced, written):
    traced.reqs(req("R-1"), req("R-2"))
    assert traced.ran(tagged(written, name="t")).verdicts()["R-1"] == "unverified"
    assert "Write R-1" in traced.findings("unknown-tag")[0]["message"]
    assert traced.ran(tagged("R-1"), tagged(written, "fail", name="t")).verdicts()["R-1"] == "failed"


def test_a_project_with_no_claims_has_no_unknown_tags(project):
    assert project.junit(tagged("R-9")).findings("unknown-tag") == []


@pytest.mark.parametrize(
    ("pattern", "name", "verdict"),
    [
        (r"R-\d+", "stops [R-1]", "verified"),
        (r"R-\d+", "stops [R-10]", "unverified"),
        (r"(?i)r_\d+", "test_r_1_stops", "verified"),
        (r"\[(.*?)\]", "stops [R-1]", "verified"),
    ],
)
def test_a_pattern_finds_whole_ids_in_names(traced, pattern, name, verdict):
    traced.sources(unit=UNIT | {"tag_pattern": pattern}).reqs(req("R-1"), req("R-10")).ran(case(name=name))
    assert traced.verdicts()["R-1"] == verdict


def test_a_bad_pattern_is_refused(traced):
    assert "`tag_pattern` is not a regular expression" in traced.sources(unit=UNIT | {"tag_pattern": "("}).refused()


def test_a_free_tag_links_if_it_is_an_id_and_is_never_published(traced):
    tests = [{"name": "pays", "status": "passed", "tags": ["@R-1", "@planted"]}]
    traced.sources(unit={"kind": "tests", "path": "ctrf.json", "optional": True}).reqs(req("R-1"))
    report = traced.write("ctrf.json", {"results": {"tests": tests}}).ok("export").out
    assert (traced.standing("R-1"), "planted" in report, "unknown-tag" in report) == ("verified run", False, False)


def test_a_row_has_the_tags_of_all_its_repeats(traced):
    traced.sources(bench=BENCH).reqs(req("R-1"), req("R-2")).bench("MT-1,pass,R-1", "MT-1,fail,R-2")
    assert traced.verdicts("reqs") == {"R-1": "failed", "R-2": "failed"}


def test_a_tag_that_only_a_left_over_file_has_proves_nothing(traced):
    traced.reqs(req("R-1")).ran(tagged("R-1", name="test_one"), file="old")
    run(traced, new=case())
    assert traced.verdicts()["R-1"] == "unverified"


@pytest.mark.verifies("P-10")
def test_a_file_that_did_not_load_holds_whatever_its_tests_may_be_tagged_with(traced):
    traced.reqs(req("tagged"), req("named", test_names=["test_a.py"]), req("seen", verification="inspection"))
    traced.ok("record", "seen", "--by", "us", "--note", "Looked.")
    traced.ran(tagged("tagged"), BROKEN_IMPORT)
    assert traced.verdicts("reqs") == {"tagged": "partial", "named": "partial", "seen": "verified"}
    assert '"tests.test_b" stands for tests that could not be run' in traced.reason("tagged")
    assert traced.ran(case(), BROKEN_IMPORT).verdicts()["named"] == "verified"


@pytest.mark.verifies("P-10")
def test_so_does_another_shard_that_broke(traced):
    run(traced.reqs(req("R-1")), "--name", "one", one=tagged("R-1"))
    assert traced.standing("R-1") == "verified run"
    run(traced, "--name", "two", code=3)
    assert traced.standing("R-1") == "partial"


def test_the_failure_of_a_class_fails_what_its_tests_are_tagged_with(traced):
    teardown = case("ex.PumpTest", "executionError", "error")
    traced.reqs(req("R-1")).write("results/j.xml", junit(case("ex.PumpTest", "a", attributes='req="R-1"'), teardown))
    assert traced.verdicts()["R-1"] == "failed"


@pytest.mark.parametrize(
    ("cases", "verdict"),
    [
        ([tagged("T")], "verified"),
        ([tagged("T", tag="PartiallyVerifies")], "partial"),
        ([tagged("T"), tagged("T", "fail", "b", tag="PartiallyVerifies")], "failed"),
        ([tagged("T"), tagged("T", "skip", "b")], "partial"),
    ],
)
def test_tagged_tests_join_the_gate_of_a_task(project, cases, verdict):
    assert project.plan(task("T")).junit(*cases).verdicts("plan") == {"T": verdict}


def test_hidden_tags_still_link_and_are_in_no_message(traced):
    traced.sources(unit=UNIT | {"hide_fields": "verifies", "optional": True}).reqs(req("R-1"))
    report = traced.ran(tagged("R-1,planted", name="t")).ok("export").out
    assert "planted" not in report and "(hidden)" in report
    assert traced.write("old.json", report).forget().standing("R-1", "--previous", "old.json") == "verified record"


@pytest.mark.parametrize(
    ("name", "on_a_pass", "on_a_failure"),
    [
        ("TestSRS_5_rings", "verified", "failed"),
        ("test_srs_5", "unverified", "failed"),
        ("SRS-5.1 rings", "unverified", "failed"),
        ("USRS-5 rings", "unverified", "unverified"),
    ],
)
def test_a_name_that_only_may_have_an_id_proves_nothing(traced, name, on_a_pass, on_a_failure):
    traced.sources(unit=UNIT | {"tag_pattern": r"SRS[-_]\d+"}).reqs(req("SRS-5"))
    assert [traced.ran(case(name=name, child=child)).verdicts()["SRS-5"] for child in ("", "failure")] == [
        on_a_pass,
        on_a_failure,
    ]


@pytest.mark.parametrize("tag", ["@r-1", "@R_01", "@R-1,R-2", "@verifies:R-1"])
def test_nor_does_a_free_tag_that_is_nearly_an_id_and_its_failure_counts(traced, tag):
    traced.sources(unit={"kind": "tests", "path": "ctrf.json"}).reqs(req("R-1"))
    for status, verdict in (("passed", "unverified"), ("failed", "failed")):
        traced.write("ctrf.json", {"results": {"tests": [{"name": "pays", "status": status, "tags": [tag]}]}})
        assert traced.verdicts()["R-1"] == verdict


def test_a_row_that_is_excluded_lends_no_tag_to_the_others(traced):
    traced.sources(bench=BENCH).reqs(req("R-1"), req("R-2")).bench("MT-1,pass,R-1", "MT-1,old,R-2")
    assert traced.verdicts("reqs") == {"R-1": "verified", "R-2": "unverified"}


def two_suites(traced, more=None, **keys):
    rig = {"kind": "tests", "path": "results/rig/*.xml", "optional": True, **keys}
    return traced.sources(more, unit=UNIT, rig=rig)


def test_a_tag_follows_a_rename_and_so_does_its_carried_failure(traced):
    two_suites(traced).reqs(req("R-1")).ran(tagged("R-1")).ran(tagged("R-1", "fail", "rig"), on="rig")
    traced.write("old.json", traced.ok("export").out).forget("rig").reqs(req("R-2")).ran(tagged("R-2"))
    two_suites(traced, {"renamed": [{"source": "reqs", "from": "R-1", "to": "R-2"}]})
    assert traced.standing("R-2", "--previous", "old.json") == "failed"
    assert traced.findings("unknown-tag", "--previous", "old.json") == []


def test_a_hidden_tag_keeps_its_carried_failure_for_a_claim_that_comes_later(traced):
    two_suites(traced, hide_fields="verifies").reqs(req("other")).ran().ran(tagged("R-1", "fail", "rig"), on="rig")
    traced.write("old.json", traced.ok("export").out).forget("rig").reqs(req("R-1")).ran(tagged("R-1"))
    assert traced.standing("R-1", "--previous", "old.json") == "failed"


def test_a_test_that_was_fixed_and_retagged_no_longer_fails_its_old_claim(traced):
    two_suites(traced).reqs(req("R-1"), req("R-2")).ran().ran(tagged("R-1", "fail", "rig"), on="rig")
    traced.write("old.json", traced.ok("export").out).ran(tagged("R-2", name="rig"), on="rig")
    assert traced.standing("R-1", "--previous", "old.json") == "unverified"


def test_a_row_that_names_other_claims_lends_its_environment_no_pass(traced):
    traced.sources(bench=BENCH | {"environment": "rig", "per_run": True, "optional": True})
    traced.reqs(req("A", environments=["eu", "us"]), req("B", environments=["us", "uk"]))
    traced.bench("M,pass,A,eu", "M,pass,B,us", "M,pass,,uk", header="id,result,verifies,rig")
    assert traced.verdicts("reqs") == {"A": "partial", "B": "verified"}
    assert ",M,us,passed" not in "".join(
        line for line in traced.ok("export", "--format", "trace").out.split("\n") if ",A," in line
    )
    traced.ok("record")
    (traced.path / "bench.csv").unlink()
    assert traced.verdicts("reqs") == {"A": "partial", "B": "verified"}


@pytest.mark.parametrize("ids, tag", [("R", "PartiallyVerifies"), ("other", "verifies"), ("", "verifies")])
def test_a_pass_counts_only_for_the_tags_that_its_own_environment_gave(traced, ids, tag):
    traced.sources(unit=PLATFORMS | {"optional": True}).reqs(req("R"), req("other"))
    traced.ran(tagged(ids, name="one", tag=tag), on="simulator").ran(tagged("R", "skip", "one"), on="rig")
    assert traced.standing("R") == ("partial" if ids == "R" else "unverified")
    traced.run("record")
    assert not traced.forget().standing("R").startswith("verified")
    assert traced.ran(tagged("R", name="one"), on="rig").standing("R").startswith("verified")


def test_a_carried_skip_keeps_its_tag_when_the_test_passes_elsewhere_with_another(traced):
    traced.sources(unit=PLATFORMS | {"optional": True}).reqs(req("R"), req("other"))
    traced.ran(tagged("R", "skip", "one"), tagged("R", name="two"), on="windows")
    traced.write("old.json", traced.ok("export").out).forget().ran(tagged("other", name="one"), on="linux")
    assert traced.standing("R", "--previous", "old.json") == "partial"
