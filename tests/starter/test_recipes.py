import pytest


def jest(word, **run):
    tests = [{"fullName": "a", "status": "passed"}, {"fullName": "b", "status": word}]
    files = [{"name": "/repo/door.test.js", "status": word, "assertionResults": tests}]
    return {"numTotalTests": 2, "success": word != "failed", "testResults": files} | run


def mocha(word, failures=0):
    lists = {"passes": [{"title": "a", "fullTitle": "door a"}], "pending": [], "failures": []}
    lists["passes" if word == "passed" else "failures"].append({"title": "b", "fullTitle": "door b", "err": {}})
    return {"stats": {"failures": failures}, **lists}


def mochawesome(word, other=0):
    tests = [{"title": name, "fullTitle": f"door {name}", "state": each} for name, each in pairs("passed", word)]
    return {"stats": {"other": other}, "meta": {}, "results": [{"suites": [{"file": "/a.js", "tests": tests}]}]}


def playwright(word, errors=()):
    def spec(name, status):
        test = {"projectName": "", "expectedStatus": "passed", "status": status, "results": []}
        return {"title": name, "file": "door.spec.js", "tests": [test]}

    specs = [spec(*pair) for pair in pairs("expected", word)]
    return {"config": {}, "errors": list(errors), "suites": [{"title": "door.spec.js", "specs": specs}]}


def pytest_report(teardown, exitcode=0):
    tests = [
        {"nodeid": f"test_door.py::{name}", "outcome": "passed", "call": {"outcome": "passed"}}
        | {"teardown": {"outcome": each}}
        for name, each in pairs("passed", teardown)
    ]
    return {"exitcode": exitcode, "summary": {}, "tests": tests}


def rspec(word, outside=0):
    examples = [
        {"full_description": name, "file_path": "./a.rb", "status": each} for name, each in pairs("passed", word)
    ]
    return {"examples": examples, "summary": {"errors_outside_of_examples_count": outside}, "summary_line": ""}


def xunit(word, errors=""):
    tests = "".join(f'<test name="Door.{name}" type="Door" result="{each}"/>' for name, each in pairs("Pass", word))
    assembly = f'<assembly errors="0"><errors>{errors}</errors><collection>{tests}</collection></assembly>'
    return f"<?xml version='1.0'?><assemblies>{assembly}</assemblies>"


def ng(word, failed=0):
    methods = "".join(f'<test-method name="{name}" status="{each}"/>' for name, each in pairs("PASS", word))
    methods += '<test-method name="up" is-config="true" status="PASS"/>'
    suite = f'<suite><test><class name="Door">{methods}</class></test></suite>'
    return f"<?xml version='1.0'?><testng-results failed='{failed}'>{suite}</testng-results>"


def pairs(first, second):
    return [("a", first), ("b", second)]


# A run that passed, one in which `b` failed, and one that broke with no failed test.
RUNS = {
    "Jest": (jest("passed"), jest("failed"), jest("passed", wasInterrupted=True)),
    "Mocha": (mocha("passed"), mocha("failed", 1), mocha("passed", 1)),
    "Mochawesome": (mochawesome("passed"), mochawesome("failed"), mochawesome("passed", 1)),
    "Playwright": (playwright("expected"), playwright("unexpected"), playwright("expected", [{"message": "x"}])),
    "pytest": (pytest_report("passed"), pytest_report("failed", 1), pytest_report("passed", 2)),
    "RSpec": (rspec("passed"), rspec("failed"), rspec("passed", 1)),
    "xUnit.net": (xunit("Pass"), xunit("Fail"), xunit("Pass", '<error type="assembly-cleanup"/>')),
    "TestNG": (ng("PASS"), ng("FAIL", 1), ng("PASS", 1)),
}


@pytest.mark.parametrize("runner", RUNS)
def test_a_draft_from_a_run_that_passed_reads_those_that_did_not(project, runner):
    passed, failed, broken = RUNS[runner]
    name = "run.xml" if isinstance(passed, str) else "run.json"
    assert f"results from {runner}" in project.write(name, passed).ok("init").err
    assert project.verdicts() == {"a": "verified", "b": "verified"}
    assert project.write(name, failed).verdicts() == {"a": "verified", "b": "failed"}
    assert project.write(name, broken).verdicts() == {"a": "unverified", "b": "unverified", "(the run)": "failed"}


@pytest.mark.parametrize(("status", "verdict"), [("passed", "verified"), ("failed", "failed")])
def test_a_failure_around_a_test_reaches_its_claim(project, status, verdict):
    run = jest("passed")
    run["testResults"][0] |= {"status": status, "name": str(project.path / "door.test.js")}
    project.write("jest.json", run).write("reqs.csv", "ID,Requirement,Verified by\nR-1,Opens,door.test.js\n").ok("init")
    assert project.verdicts("reqs") == {"R-1": verdict}


def test_allures_results_are_one_source(project):
    for number, (name, word) in enumerate(pairs("passed", "broken")):
        result = {"uuid": "u", "name": name, "fullName": f"door#{name}", "status": word, "labels": [], "start": 1}
        project.write(f"allure-results/{number:036}-result.json", result)
    project.write(f"allure-results/{0:036}-container.json", {"befores": [{"name": "db", "status": "passed"}]}).ok(
        "init"
    )
    assert project.only_source()["path"] == "allure-results/*-result.json"
    assert project.verdicts() == {"a": "verified", "b": "failed"}


@pytest.mark.parametrize(
    ("export", "expected"),
    [
        ({"issues": [{"id": "10001", "key": "P-1", "fields": {"status": {"name": "Done"}}}]}, {"P-1": "unverified"}),
        ({"value": [{"id": 7, "fields": {"System.State": "Closed"}}]}, {"7": "unverified"}),
        ({"data": {"issues": {"nodes": [{"identifier": "P-1", "state": {"name": "Done"}}]}}}, {"P-1": "unverified"}),
        ([{"id": "I_x", "number": 7, "title": "", "state": "CLOSED", "stateReason": "NOT_PLANNED"}], {"7": "excluded"}),
        ([{"id": 9001, "iid": 7, "title": "Pump", "state": "closed"}], {"7": "unverified"}),
    ],
)
def test_a_trackers_json_is_a_plan(project, export, expected):
    project.write("issues.json", export).ok("init")
    assert (project.only_source()["kind"], project.verdicts()) == ("plan", expected)
