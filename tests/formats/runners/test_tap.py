import json

import pytest

from support import row, task
from support.runners import CAPTURED

FILE = "site_data/latch.tap"


def outcomes(project, text, name=FILE):
    """Each test's status by its group and id, and the sentences of the run's breaks."""
    report = project.write(name, text).export()
    tests = {f"{item['group']}/{item['id']}": item["status"] for item in report["items"]}
    return tests, " ".join(finding["message"] for finding in report["findings"] if finding["rule"] == "broken-run")


def gates(project, text, *names):
    project.write(FILE, text).plan(*(task(f"t{number}", test_names=[name]) for number, name in enumerate(names)))
    verdicts = project.verdicts("plan")
    return [verdicts[f"t{number}"] for number in range(len(names))]


@pytest.mark.parametrize(
    ("line", "name", "status"),
    [
        ("ok 1 - opens", "opens", "passed"),
        ("not\xa0ok\xa01 – opens", "opens", "failed"),
        ("ok opens", "opens", "passed"),
        ("ok", "test 1", "passed"),
        ("ok 1 - -1 is odd", "-1 is odd", "passed"),
        ("\x1b[31mnot ok\x1b[0m 1 opens", "opens", "failed"),
        ("not ok: opens", ": opens", "failed"),
        ("ok 1 - opens # Skipped: no rig", "opens", "skipped"),
        ("ok 1 - #SkIp no rig", "test 1", "skipped"),
        ("not ok 1 opens # SKIP", "opens", "skipped"),
        ("ok 1 opens # TODO", "opens", "skipped"),
        ("ok 1 opens # XFAIL", "opens", "skipped"),
        ("ok 1 opens # TIMEOUT 30 seconds", "opens", "error"),
        (r"ok 1 opens \# SKIP", "opens # SKIP", "passed"),
        (r"ok 1 opens \\# todo", "opens \\", "skipped"),
        ("ok 1 bug #12 # skip", "bug #12", "skipped"),
        ("ok 1 page.html#skip", "page.html#skip", "passed"),
        ("ok 1 - opens # time=1.5ms", "opens", "passed"),
        ("not ok 1 opens # exit=1", "opens", "failed"),
        ("ok 1 opens in 12ms", "opens", "passed"),
    ],
)
def test_a_test_point(project, line, name, status):
    assert outcomes(project, f"1..1\n{line}\n") == ({f"latch/{name}": status}, "")


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        ("ok 1 a\nok 2 b\n1..2", ""),
        ("1..2\nok 2 b\nokay then\nok 1 a\n", ""),
        ("1..1\nok 1 a\n1..1\nok 1 b\nok 1 c\n1..1\nTAP version 14\nok 1 d\n1..1\n", ""),
        ("# fail 1\nok 1 a\n1..1\n# fail 0\n", ""),
        ("ok 1 a\n", "no plan"),
        ("1..1\nok 1 a\nTAP version 13\n", "no plan"),
        ("ok 1 a\nTAP version 13\nok 1 b\n1..1\n", "no plan"),
        ("1..1\n    ok 1 a\nok 1 b\n", "no plan"),
        ("1..2\nok 1 a\n", "plan announced"),
        ("1..1\nok 1 a\nok 2 b\n", "plan announced"),
        ("1..2\nok 1 a\nok 1 a\n", "plan announced"),
        ("1..2\nok 1 a\nok 3 b\n", "plan announced"),
        ("ok 1 a\n1..2\nok 2 b\n", "plan announced"),
        ("1..1 # SKIP no rig\nok 1 a\n", "plan announced"),
        ("1..999999999999\nok 1 a\n", "plan announced"),
        ("1..1\n    1..2\n    ok 1 a\nok 1 b\n", "plan announced"),
        ("1..1\nok 1 a\nbail out! No rig\n", "bailed out"),
        ("1..1\nok 1 a\n    1..1\n    ok 1 b\n", "never ended"),
        ("ok 1 a\n1..1\n# fail  1\n", "closing summary"),
        ("1..1\nok 1 a\n# Looks like your test exited with 2 just after 1.\n", "closing summary"),
        ("1..1\nok 1 a", "cut off"),
        ("1..1\nok 1 a\n  ---\n  a: b\n", "cut off"),
        ("t/a.t ..\n1..1\nok 1 a\nok\n", "cut off"),
        ("t/a.t ..\n1..1\nok 1 a\nResult: FAIL\n", "closing summary"),
    ],
)
def test_a_pass_needs_a_run_that_finished(project, text, sign):
    _, breaks = outcomes(project, text)
    assert sign in breaks
    assert set(project.verdicts().values()) == {"partial" if sign else "verified"}


def test_a_skip_that_only_the_totals_count_puts_each_pass_in_doubt(project):
    assert project.write(FILE, "ok 1 a\n1..1\n# skip 1\n").verdicts() == {"a": "unverified"}


def test_a_program_that_skips_all_is_one_skip_and_one_with_no_tests_is_empty(project):
    assert outcomes(project, "1..0 # SKIP no rig\n") == ({"latch/(all tests)": "skipped"}, "")
    assert project.write("site_data/door.tap", "TAP version 13\n1..0\n").rule_counts()["empty-file"] == 1


def test_of_points_with_one_description_the_worst_counts(project):
    text = "1..4\nok 1 a\nnot ok 2 a\nok 3 b # SKIP\nok 4 b\n"
    assert outcomes(project, text) == ({"latch/a": "failed", "latch/b": "skipped"}, "")


NESTED = {
    "indented": "# Subtest: frost\n    ok 1 - cools\n    not ok 2 - thaws\n    1..2\nnot ok 1 - frost\n1..1\n",
    "buffered": "1..1\nnot ok 1 - frost {\n    ok 1 - cools\n    not ok 2 - thaws\n    1..2\n}\n",
    "brace-after-yaml": "1..1\nnot ok 1 - frost\n  ---\n  a: b\n  ...\n{\n    1..2\n    ok 1 - cools\n    not ok 2 - thaws\n}\n",
    "ktap": "KTAP version 1\n1..1\n  KTAP version 1\n  ok 1 cools # rcode=0\n  not ok 2 thaws\nnot ok 1 frost\n",
    "dmesg": "[  0.1] boot\n[  0.2] TAP version 14\n[  0.2] 1..1\n[  0.2] \t1..2\n[  0.2] \tok 1 - cools\n[  0.3] \tnot ok 2 - thaws\n[  0.3] not ok 1 - frost\n",
    "kselftest": "TAP version 13\n1..1\n# selftests: frost\n# TAP version 13\n# 1..2\n# ok 1 cools\n# not ok 2 thaws\nok 1 frost\n",
}


@pytest.mark.parametrize("style", NESTED)
def test_a_test_with_subtests_is_their_suite(project, style):
    assert outcomes(project, NESTED[style]) == ({"frost/cools": "passed", "frost/thaws": "failed"}, "")
    names = ("frost::cools", "latch::frost::cools", "cools", "frost", "latch")
    assert gates(project, NESTED[style], *names) == ["verified"] * 3 + ["failed"] * 2


def test_a_failure_around_subtests_reaches_their_gates_and_tags(project):
    text = (
        "    ok 1 cools\n      ---\n      verifies: [tagged]\n      ...\n    1..1\nnot ok 1 frost\nok 2 holds\n1..2\n"
    )
    assert gates(project, text, "frost::cools", "cools", "holds") == ["failed", "failed", "verified"]
    assert project.plan(task("tagged")).verdicts("plan") == {"tagged": "failed"}


def test_a_directive_reaches_the_subtests_and_a_parent_with_none_is_no_pass(project):
    text = "    ok 1 a\n    not ok 2 b\n    1..2\nnot ok 1 p # TODO\n    1..0\nok 2 c\nok 3 d\n  ---\n  type: 'suite'\n  ...\n1..3\n"
    assert outcomes(project, text) == (dict.fromkeys(["p/a", "p/b", "latch/c", "latch/d"], "skipped"), "")


@pytest.mark.parametrize(
    ("sample", "gate", "verdict"),
    [
        ("prove/fail", "t/latch.t::holds", "verified"),
        ("prove/fail", "t/latch.t::frost", "failed"),
        ("prove/teardown", "t/latch.t::holds", "failed"),
        ("prove/teardown", "t/door.t", "verified"),
        ("pytest-tap/fail", "tests/test_latch.py::test_holds", "verified"),
        ("pytest-tap/fail", "test_latch.py::test_frost", "failed"),
        ("node-tap/teardown", "latch::holds", "failed"),
        ("node-tap/load", "latch.test.js", "failed"),
        ("bats/teardown", "holds", "failed"),
    ],
)
def test_gates_as_a_runners_users_write_them(project, sample, gate, verdict):
    assert gates(project, (CAPTURED / f"{sample}.tap").read_bytes(), gate) == [verdict]


def test_yaml_gives_the_message_and_nothing_else_is_published(project):
    block = "  ---\n  actual: { a: [SECRET\n  error: |-\n    It froze\n    ...\n    ok 2 b\n  stack: SECRET\n  ...\n"
    assert outcomes(project, f"1..1\nnot ok 1 a\n# SECRET\n{block}SECRET\n") == ({"latch/a": "failed"}, "")
    published = project.ok("show", "a").out
    assert "It froze" in published
    assert "SECRET" not in published


def test_the_environment_is_in_the_yaml_or_in_the_files_name(project):
    point = "1..1\nok 1 a%s\n  ---\n  rig: %s\n  ...\n"
    project.write("r/latch-x.tap", point % ("", "x")).write("r/latch-y.tap", point % (" # SKIP", "y"))
    assert project.config("sources: {t: {kind: tests, path: 'r/latch-{env}.tap'}}").verdicts() == {"a": "verified"}
    project.write("both.tap", point % ("", "x") + point % (" # SKIP", "y"))
    assert project.config("sources: {t: {kind: tests, path: both.tap, environment: rig}}").verdicts() == {
        "a": "verified"
    }


@pytest.mark.parametrize("ending", [".txt", ".json", ".csv", ""])
def test_it_is_recognised_whatever_its_ending(project, ending):
    text = "TAP version 13\r\nnot ok 1 a\r\n1..1\r\n".encode("utf-16")
    assert outcomes(project, text, f"site_data/latch{ending}") == ({"latch/a": "failed"}, "")


def test_a_table_that_quotes_tap_is_not_taken_for_it(project):
    project.write("site_data/runs.csv", 'name,output\na,"\nTAP version 13\n1..1\nok 1\n"\n')
    assert "this is not a native" in project.refused()


def test_a_file_with_no_tap_and_one_that_nests_without_end_are_refused(project):
    assert "`prove` needs `-v`" in project.write(FILE, "t/a.t .. ok\nResult: PASS\n").refused()
    assert "nests deeper" in project.write(FILE, "".join(f"{' ' * n}ok 1\n" for n in range(1500, -1, -1))).refused()


@pytest.mark.parametrize("sample", ["prove/pass", "prove/skip", "bats/pass", "bats/skip", "tape/skip", "node-tap/skip"])
def test_cut_at_any_byte_it_is_all_green_only_if_no_result_was_lost(project, sample):
    data = (CAPTURED / f"{sample}.tap").read_bytes()
    whole = project.write(FILE, data).verdicts()
    for end in range(len(data)):
        result = project.write(FILE, data[:end]).run("export")
        if result.code != 2:
            verdicts = {item["id"]: item["verdict"] for item in json.loads(result.out)["items"]}
            assert set(verdicts.values()) != {"verified"} or verdicts == whole, data[:end]


def test_a_kernel_test_that_announces_subtests_and_runs_none_is_no_pass(project):
    text = "TAP version 14\n1..2\n    # Subtest: latch\nok 1 - latch\nok 2 - door\n"
    assert outcomes(project, text) == ({"latch/latch": "skipped", "latch/door": "passed"}, "")


def test_a_table_with_a_row_that_starts_with_ok_stays_a_table(project):
    project.ledger(row("1", domain="ok"), row("2", domain="ok"), name="site_data/live.txt")
    assert project.verdicts("ledger") == {"1": "verified", "2": "verified"}
