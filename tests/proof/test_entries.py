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
