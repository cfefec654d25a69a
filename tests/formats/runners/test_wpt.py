import json

import pytest

from support import task
from support.trees import with_each_value_replaced

RESULTS = "site_data/wptreport.json"
AS_TESTS = f"sources: {{t: {{kind: tests, path: {RESULTS}%s}}}}"
PAGE = "/dom/nodes/latch.html"


def subtest(name="opens", status="PASS", **keys):
    return {"name": name, "status": status, "message": None, **keys}


def page(*subtests, test=PAGE, status="OK", **keys):
    return {"test": test, "subtests": list(subtests), "status": status, "message": None, **keys}


def report(*results, product="firefox", **keys):
    times = {"time_start": 1546300800000, "time_end": 1546300801000}
    return {"run_info": {"product": product}, **times, "results": list(results), **keys}


def on_lines(*reports):
    return "".join(json.dumps(each) + "\n" for each in reports)


def statuses(project, *results):
    return {name: item["status"] for name, item in project.write(RESULTS, {"results": list(results)}).items().items()}


def test_each_subtest_is_an_item_in_its_file(project):
    expected = {"PASS": "passed", "FAIL": "failed", "TIMEOUT": "error", "NOTRUN": "skipped"}
    expected["PRECONDITION_FAILED"] = "skipped"
    assert statuses(project, page(*(subtest(word, word) for word in expected))) == expected
    assert {item["group"] for item in project.items().values()} == {PAGE}


@pytest.mark.parametrize(
    ("status", "verdict"),
    [("PASS", "verified"), ("FAIL", "failed"), ("CRASH", "failed"), ("SKIP", "unverified"), ("OK", "unverified")],
)
@pytest.mark.parametrize("test", [PAGE, [PAGE, "==", "/ref.html"]])
def test_a_file_with_no_subtests_is_an_item(project, test, status, verdict):
    assert project.write(RESULTS, report(page(test=test, status=status))).verdicts() == {PAGE: verdict}


@pytest.mark.parametrize("status", ["ERROR", "TIMEOUT", "CRASH", "FAIL"])
def test_a_harness_error_fails_every_gate_in_its_file_and_no_other(project, status):
    project.write(RESULTS, report(page(subtest(), status=status), page(subtest(), test="/dom/nodes/door.html")))
    project.plan(task("latch", test_names=[f"{PAGE}::opens"]), task("door", test_names=["door.html::opens"]))
    assert project.verdicts("plan") == {"latch": "failed", "door": "verified"}


def test_a_file_whose_precondition_failed_is_a_skip_beside_its_subtests(project):
    assert statuses(project, page(subtest(), status="PRECONDITION_FAILED")) == {"opens": "passed", PAGE: "skipped"}


@pytest.mark.parametrize(
    ("keys", "verdict"),
    [
        ({}, "failed"),
        ({"expected": "PASS", "known_intermittent": []}, "failed"),
        ({"expected": "TIMEOUT", "known_intermittent": ["PASS"]}, "failed"),
        ({"known_intermittent": []}, "unverified"),
        ({"expected": "FAIL"}, "unverified"),
        ({"expected": "PASS", "known_intermittent": ["FAIL"]}, "unverified"),
        ({"status": "PASS", "expected": "FAIL"}, "verified"),
    ],
)
def test_a_failure_is_expected_only_where_the_file_shows_that(project, keys, verdict):
    item = project.write(RESULTS, report(page(subtest(**{"status": "FAIL", **keys})))).items()["opens"]
    assert (item["verdict"], "expected failure" in item["reason"]) == (verdict, verdict == "unverified")


def test_an_expected_crash_holds_back_the_gates_in_its_file(project):
    project.write(RESULTS, report(page(subtest(), status="CRASH", known_intermittent=[])))
    assert project.plan(task(test_names=[f"{PAGE}::opens"])).verdicts("plan") == {"t": "partial"}


@pytest.mark.parametrize(
    ("gate", "verdict"),
    [
        ("dom", "failed"),
        ("dom/nodes", "verified"),
        ("dom/nodes/latch.html", "verified"),
        ("/dom/nodes/latch.html::opens up", "verified"),
        ("dom/door.any.js", "failed"),
        ("/dom/door.any.html", "verified"),
        ("dom/door.any.worker.html", "failed"),
        ("/dom/door.any.worker.html?dry", "verified"),
        ("css/hinge.html", "verified"),
    ],
)
def test_a_gate_names_a_folder_a_file_a_script_a_variant_or_a_subtest(project, gate, verdict):
    doors = {"html": "PASS", "worker.html?dry": "PASS", "worker.html?wet": "FAIL"}
    results = [page(subtest(status=status), test=f"/dom/door.any.{end}") for end, status in doors.items()]
    project.write(RESULTS, report(page(subtest("opens up")), page(test="/css/hinge.html", status="PASS"), *results))
    assert project.plan(task(test_names=[gate])).verdicts("plan") == {"t": verdict}


def test_the_folder_html_is_not_every_page(project):
    project.write(RESULTS, report(page(subtest()))).plan(task(test_names=["html"]))
    assert project.verdicts("plan") != {"t": "verified"}


def test_subsuites_and_names_that_differ_in_white_space_stay_apart(project):
    project.write(RESULTS, report(page(subtest("a"), subtest("a ", "NOTRUN")), page(subtest("a"), subsuite="virtual")))
    assert len(project.export()["items"]) == 3


@pytest.mark.parametrize(
    "content", [report(page(subtest()), page(test="/b.html", status="")), report(page(subtest()), time_end=None)]
)
def test_a_test_or_a_report_with_no_end_breaks_the_run(project, content):
    assert project.write(RESULTS, content).verdicts()["opens"] == "partial"
    assert len(project.findings("broken-run")) == 1


@pytest.mark.parametrize("name", [RESULTS, "site_data/wpt.jsonl", "site_data/wpt.txt"])
def test_reports_on_lines_are_repeats_and_the_worst_counts(project, name):
    project.write(name, on_lines(report(page(subtest(status="FAIL"))), report(page(subtest()))))
    assert project.verdicts() == {"opens": "failed"}
    assert f"{name}:1" in project.ok("show", "opens").out


def test_a_result_has_the_day_of_its_report(project):
    assert "2019-01-01" in project.write(RESULTS, report(page(subtest()))).ok("show", "opens").out


def test_the_environment_is_a_field_of_run_info(project):
    project.write(RESULTS, on_lines(report(page(subtest())), report(page(subtest(status="NOTRUN")), product="servo")))
    reason = project.config(AS_TESTS % ", environment: product").items()["opens"]["reason"]
    assert "It was skipped on servo; it passed on firefox." in reason


@pytest.mark.parametrize("stack", ["    at Test.step (http://PRIVATE/a.js:1:2)", "step@http://PRIVATE/a.js:1:2"])
def test_a_message_has_no_stack(project, stack):
    shown = project.write(RESULTS, report(page(status="ERROR", message=f"it froze\n{stack}"))).ok("show", PAGE).out
    assert "ERROR: it froze" in shown
    assert "PRIVATE" not in shown


def test_an_unknown_status_is_refused(project):
    assert (
        'wptreport.json:9: unknown status "OK"' in project.write(RESULTS, report(page(subtest(status="OK")))).refused()
    )


def test_a_report_with_no_results_is_an_empty_file(project):
    project.write("site_data/other.json", report(page(subtest())))
    assert len(project.write(RESULTS, report()).findings("empty-file")) == 1


@pytest.mark.parametrize("content", [{"results": []}, {"results": [page(test="boot")]}, {"run_info": {}}])
def test_a_teams_own_tree_is_not_taken(project, content):
    assert "this is not a native" in project.write(RESULTS, content).refused()


def test_any_value_in_any_place_is_read_or_refused(project):
    failed = subtest(status="FAIL", expected="PASS", known_intermittent=["FAIL"])
    project.config(AS_TESTS % ", format: wpt, environment: product")
    for changed in with_each_value_replaced(report(page(failed, subsuite="a", duration=1), subsuites={"a": {}})):
        assert project.write(RESULTS, json.dumps(changed)).run("export").code in (0, 2)


def test_a_file_that_is_cut_off_inside_any_report_is_refused(project):
    first = json.dumps(report(page(subtest())))
    whole = f"{first}\n{json.dumps(report(page(subtest(status='FAIL'))))}"
    for end in range(len(whole)):
        if whole[:end].strip() != first:
            project.write(RESULTS, whole[:end]).refused()
