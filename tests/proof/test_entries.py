from support import case, junit
from support.records import RECORD, claim


def test_a_run_of_some_tests_renews_only_those(rig):
    rig.recorded(one="pass", two="pass").write("src/door.py", "2")
    assert f"If they are gone, delete {RECORD}" in rig.ran(one="pass").ok("record").err
    assert rig.forget().standing() == 'partial "src/door.py" changed'
    assert rig.recorded(two="pass").standing() == "verified record"


def test_a_test_that_went_with_an_edit_of_its_file_leaves_the_record(rig):
    rig.recorded(one="pass", two="pass").write("tests/test_a.py", "2")
    assert rig.recorded(one="pass").standing() == "verified record"


def test_a_skip_does_not_renew_a_test(rig):
    rig.recorded(one="pass", two="pass").write("tests/test_a.py", "2")
    assert rig.recorded(one="pass", two="skip").standing().startswith("partial")


def test_a_failure_stays_on_record_until_that_test_passes(rig):
    rig.recorded(one="pass", two="fail").write("tests/test_a.py", "2")
    assert rig.recorded(one="pass").standing() == "failed"
    assert rig.recorded(one="pass", two="skip").standing() == "failed"
    assert rig.recorded(one="pass", two="pass").standing() == "verified record"
    assert "failed" not in rig.read(RECORD)


def test_a_check_that_the_gate_no_longer_names_leaves_the_record(rig):
    rig.recorded().plan(claim(test_names=["tests/test_a.py"])).recorded()
    assert rig.read(RECORD).count('"outcome"') == 1
    assert rig.standing() == "verified record"


def test_a_run_of_some_tests_drops_none_whose_file_is_unknown_or_unchanged(rig):
    def results(*cases):
        rig.write("results/rig.xml", junit(*cases)).ok("record")
        return rig.forget()

    rig.write("other/test_a.py", "").plan(claim(test_names=["latch"]), claim("B", test_names=["test_a.py"]))
    results(case("latch", "TestA"), case("latch", "TestB"), case("tests.test_a"), case("other.test_a"))
    rig.write("src/door.py", "2").write("tests/test_a.py", "2").remove("other/test_a.py").write("other/test_a.py", "")
    results(case("latch", "TestA"), case("tests.test_a"))
    assert [rig.standing(id).split()[0] for id in "AB"] == ["partial", "partial"]


def test_an_expected_failure_takes_a_pass_off_the_record(rig):
    expected = '<testcase classname="tests.test_a" name="one"><skipped type="pytest.xfail"/></testcase>'
    rig.recorded().write("results/rig.xml", junit(expected)).ok("record")
    assert rig.forget().standing() == "unverified"
