import pytest

from support.growth import assert_linear
from support.trace import PLATFORMS, UNIT, req, tagged, whole_module

A, B = tagged("R", name="one"), tagged("R", name="two", module="test_b")


@pytest.fixture(params=[[], ["test_a.py", "test_b.py"]], ids=["tags", "names"])
def rigs(traced, request):
    traced.sources(unit=PLATFORMS | {"optional": True}).reqs(req("R", test_names=request.param))
    return traced.write("tests/test_a.py", "1").write("tests/test_b.py", "1")


def record(rigs, *cases, on="rig"):
    rigs.ran(*cases, on=on).ok("record")
    return rigs.forget()


def test_a_file_that_skips_itself_does_not_outweigh_its_tests_on_record(rigs):
    record(rigs, A, B).ran(whole_module(), B, on="ci")
    assert rigs.standing("R") == "verified record"
    assert rigs.write("tests/test_a.py", "2").standing("R") == 'partial "tests/test_a.py" changed'


def test_a_class_of_the_file_answers_for_it_too(rigs):
    record(rigs, A.replace("tests.test_a", "tests.test_a.TestCold"), B)
    assert rigs.ran(whole_module(), B, on="ci").standing("R") == "verified record"


def test_the_record_of_another_file_does_not(rigs):
    assert record(rigs, B).ran(whole_module(), B, on="ci").standing("R") == "partial"


def test_nor_does_that_of_one_file_in_a_folder_that_skips_itself(rigs):
    folder = whole_module().replace("tests.test_a", "tests")
    assert record(rigs, A, B).ran(folder, on="ci").standing("R") == "partial"


@pytest.mark.parametrize("environment", ["rig", "other"])
def test_such_a_skip_on_record_yields_to_the_tests_of_its_file(rigs, environment):
    assert record(rigs, whole_module(), B).standing("R") == "partial"
    assert rigs.ran(A, B, on=environment).standing("R") == "verified run"
    assert record(rigs, A, B, on=environment).standing("R") == "verified record"


def test_a_pass_in_its_own_environment_takes_it_off_the_record(rigs):
    record(record(rigs, whole_module(), B), A, B)
    assert "skipped" not in rigs.read("proof/reqs/r@rig.record.jsonl")


def test_a_lapsed_pass_stays_on_record_while_its_file_skips_itself(traced):
    traced.sources(unit=PLATFORMS | {"optional": True}).reqs(req("R", test_names=["test_a.py"]))
    one, other = tagged("", name="one", module="x.test_a"), tagged("", name="one", module="y.test_a")
    traced.write("tests/x/test_a.py", "1").write("tests/y/test_a.py", "1")
    record(traced, one, other).write("tests/x/test_a.py", "2").write("tests/y/test_a.py", "2")
    assert record(traced, whole_module(ids="", module="x.test_a"), other).standing("R").startswith("partial")


@pytest.mark.parametrize("outcome, verdict", [("fail", "failed"), ("xfail", "partial")])
def test_carried_bad_news_outlasts_a_skip_of_its_edited_file(rigs, outcome, verdict):
    rigs.write(".gitignore", "results/\nold.json\n").commit()
    rigs.write("old.json", rigs.ran(tagged("R", outcome, "one"), B, on="rig").ok("export").out)
    rigs.write("tests/test_a.py", "2").commit()
    rigs.write("old.json", rigs.ran(whole_module(), B, on="rig").ok("export", "--previous", "old.json").out)
    assert rigs.forget().ran(A, B, on="linux").standing("R", "--previous", "old.json") == verdict


@pytest.mark.parametrize("skipping", ["linux", "rig"])
def test_a_carried_failure_goes_with_its_test_where_its_file_also_ran(rigs, skipping):
    rigs.write(".gitignore", "results/\nold.json\n").commit()
    rigs.write("old.json", rigs.ran(tagged("R", "fail", "old"), B, on="rig").ok("export").out)
    rigs.write("tests/test_a.py", "2").commit()
    rigs.ran(A, B, on="rig").ran(whole_module(), on=skipping, file="other")
    assert rigs.standing("R", "--previous", "old.json") == "verified run"


def test_a_renamed_test_leaves_the_record_though_another_job_skips_its_file(rigs):
    record(rigs, tagged("R", name="old"), B).write("tests/test_a.py", "2")
    assert record(rigs.ran(whole_module(), on="rig", file="other"), A, B).standing("R") == "verified record"


def test_a_record_does_not_answer_for_a_new_file_of_the_same_name(traced):
    traced.sources(unit=PLATFORMS | {"optional": True}).reqs(req("R")).write("one/tests/test_a.py", "1")
    record(traced, A).ran(whole_module(), on="ci")
    assert traced.standing("R") == "verified record"
    assert traced.write("two/tests/test_a.py", "1").standing("R") == "partial"
    assert record(traced, whole_module(), B, on="ci").standing("R") == "partial"


def test_a_skip_that_only_a_lapsed_record_answers_is_recorded(rigs):
    record(rigs, A, B).write("tests/test_a.py", "2")
    record(rigs, whole_module(), tagged("R", name="two", module="test_b"), on="ci")
    (rigs.path / "proof/reqs/r@rig.record.jsonl").unlink()
    assert rigs.standing("R") == "partial"


def test_a_gap_goes_once_its_file_passes_without_the_tag(traced):
    traced.sources(unit=PLATFORMS | {"optional": True}).reqs(req("R"))
    assert record(record(traced, whole_module(), B), tagged("", name="one"), B).standing("R") == "verified record"


def test_a_gap_that_is_deleted_is_a_loss_and_one_that_is_filled_is_not(traced):
    def weakened():
        return "Its gate lost" in traced.run("check", "--only", "rules", "--against", "old.json").out

    traced.sources(unit=PLATFORMS | {"optional": True}).reqs(req("R"))
    traced.write("old.json", record(traced, whole_module(), B).ran(B, on="ci").ok("export").out)
    (traced.path / "proof/reqs/r@rig.record.jsonl").unlink()
    assert weakened()
    traced.write("old.json", record(traced, whole_module(), B).ran(A, B, on="ci").ok("export").out)
    record(traced, A, B).ran(A, B, on="ci")
    assert not weakened()


def test_a_pass_in_another_source_answers_only_for_a_file_that_has_no_namesake(traced):
    traced.sources(one=UNIT | {"path": "results/one.xml"}, two=UNIT | {"path": "results/two.xml"}).reqs(req("R"))
    traced.write("one/tests/test_a.py", "1").ran(A, file="one").ran(whole_module(), file="two")
    assert traced.standing("R") == "verified run"
    assert traced.write("two/tests/test_a.py", "1").standing("R") == "partial"


def test_a_gap_outlasts_the_renewal_of_a_lapsed_record_until_its_file_runs(traced):
    traced.sources(unit=PLATFORMS | {"optional": True}).reqs(req("R", covers=["fw.c"])).write("fw.c", "1")
    traced.write("tests/test_a.py", "1").write("tests/test_b.py", "1")
    record(traced, whole_module(), B).write("fw.c", "2")
    assert record(traced, B).standing("R") == "partial"
    assert record(traced, A, B).standing("R") == "verified record"


@pytest.mark.parametrize("ids", ["R", ""])
def test_a_namesake_in_another_source_does_not_answer_for_a_gap_on_record(traced, ids):
    traced.sources(**{name: UNIT | {"path": f"results/{name}.xml", "optional": True} for name in ("one", "two")})
    traced.reqs(req("R")).write("one/tests/test_a.py", "1").write("two/tests/test_a.py", "1")
    traced.ran(tagged(ids, name="one"), B, file="one").ran(whole_module(), file="two").ok("record")
    traced.forget().ran(tagged(ids, name="one"), B, file="one").ok("record")
    assert traced.standing("R") == traced.forget().standing("R") == "partial"
    traced.ran(tagged("R", name="own"), file="two").ok("record")
    assert traced.forget().standing("R") == "verified record"


def test_many_skipped_files_of_one_claim_take_linear_work(traced):
    def judge(size):
        skips = [whole_module(module=f"test_s{number}") for number in range(size)]
        traced.reqs(req("R")).ran(*skips, *[tagged("R", module=f"test_p{number}") for number in range(size)])
        assert traced.standing("R") == "partial"

    assert_linear(judge, 20)
