import json

import pytest

from support import task
from support.findings import statuses
from support.runners import CAPTURED

FILE = "site_data/go.json"


def events(*steps, package="example.com/locker/latch"):
    """Each step is an action and maybe a test, or a whole event."""
    lines = []
    for step in steps:
        if isinstance(step, str):
            step = dict(zip(("Action", "Test"), step.split(), strict=False))
        lines.append(json.dumps({"Time": "2024-03-05T10:00:00.123456789+01:00", "Package": package, **step}) + "\n")
    return "".join(lines)


def output(text, test=""):
    return {"Action": "output", "Test": test, "Output": text}


def attribute(test, key, value):
    return {"Action": "attr", "Test": test, "Key": key, "Value": value}


def outcomes(project, text):
    items = project.write(FILE, text).items()
    return {name: item["status"] for name, item in items.items()}, len(project.findings("broken-run"))


def captured(sample):
    return (CAPTURED / f"{sample}.json").read_bytes()


@pytest.mark.parametrize("runner", ["go-json", "go-json-1.19"])
@pytest.mark.parametrize(
    ("scenario", "gate", "verdict"),
    [
        ("fail", "latch::TestHolds", "verified"),
        ("fail", "example.com/locker/latch::TestFrost", "failed"),
        ("parent", "latch::TestFrost/inner", "failed"),
        ("teardown", "latch::TestHolds", "failed"),
        ("load", "latch::TestHolds", "failed"),
        ("vet", "door::TestOpens", "verified"),
        ("panic", "latch::TestHolds", "partial"),
        ("timeout", "latch::TestFrost", "failed"),
    ],
)
def test_gates(project, runner, scenario, gate, verdict):
    project.write(FILE, captured(f"{runner}/{scenario}")).plan(task(test_names=[gate]))
    assert project.verdicts("plan") == {"t": verdict}


def test_packages_and_parallel_tests_may_alternate_among_plain_lines(project):
    text = "go: downloading example.com/rig v1.0.0\n" + events("start", "run TestA", "pause TestA", "run TestB")
    text += events("start", "run TestC", package="door") + events("skip TestB", "cont TestA", "pass TestA", "pass")
    text += "warning" + events("fail TestC", "fail", package="door") + events("start", "skip", package="none")
    assert outcomes(project, text) == ({"TestA": "passed", "TestB": "skipped", "TestC": "failed"}, 0)
    assert "2024-03-05" in project.ok("show", "TestA").out


def test_of_several_runs_the_worst_counts(project):
    text = events("run TestA", "fail TestA", "run TestA", "pass TestA", "fail")
    assert outcomes(project, text) == ({"TestA": "failed"}, 0)


@pytest.mark.parametrize(
    "rest",
    [
        events("run TestB", "pass"),
        events("run TestB", "succeed TestB", "pass"),
        events("start", "run TestB", "pass TestB", "pass"),
        events("pass") + '{"Ti',
        events("pass") + "FAIL\tdoor [bui",
        events("pass") + events({"Action": "build-fail", "ImportPath": "door"}),
        "",
    ],
)
def test_a_pass_needs_a_run_that_finished(project, rest):
    assert project.write(FILE, events("run TestA", "pass TestA") + rest).verdicts()["TestA"] == "partial"


def test_a_benchmark_counts_only_if_it_fails_or_skips(project):
    text = events("run BenchmarkA", "run BenchmarkB", "fail BenchmarkB", "skip BenchmarkC", output("FAIL\n"), "fail")
    assert outcomes(project, text) == ({"BenchmarkB": "failed", "BenchmarkC": "skipped"}, 0)


def test_an_end_that_old_go_missed_is_read_from_the_output(project):
    text = events("run TestA", output("abc--- PASS: TestA (0.00s)\n", "TestA"), "pass")
    assert outcomes(project, text) == ({"TestA": "passed"}, 0)


def test_a_run_with_no_tests_is_empty_and_one_that_built_nothing_has_failed(project):
    assert outcomes(project, "FAIL\tlatch [setup failed]\n") == ({"[setup failed]": "error"}, 0)
    assert project.write("site_data/none.json", events("start", "skip")).rule_counts()["empty-file"] == 1


def test_the_message_is_what_the_test_logged_last_or_why_it_crashed(project):
    lines = ["SECRET\n", "    a_test.go:3: SECRET\n", "    a_test.go:4: it fro", "ze\n", "        hard\n", "SECRET\n"]
    project.write(FILE, events("run TestA", *(output(line, "TestA") for line in lines), "fail TestA", "fail"))
    project.write("site_data/a.json", captured("go-json/load")).write("site_data/b.json", captured("go-json/timeout"))
    published = "".join(project.ok("show", name).out for name in ("TestA", "[build failed]", "TestFrost"))
    for message in ("a_test.go:4: it froze", "hard", "undefined: notDefined", "panic: test timed out"):
        assert message in published
    assert "SECRET" not in published
    assert "goroutine" not in published


@pytest.mark.parametrize(
    ("tagged", "inner", "outer", "verdict"),
    [
        ("TestA", "pass", "pass", "verified"),
        ("TestA", "skip", "pass", "partial"),
        ("TestA/b", "pass", "fail", "failed"),
    ],
)
def test_attributes_are_tags_of_all_that_is_in_or_around_a_test(project, tagged, inner, outer, verdict):
    steps = [
        "run TestA",
        "run TestA/b",
        attribute(tagged, "Verifies", "t"),
        f"{inner} TestA/b",
        f"{outer} TestA",
        outer,
    ]
    assert project.write(FILE, events(*steps)).plan(task()).verdicts("plan") == {"t": verdict}


def test_an_attribute_may_name_the_environment(project):
    steps = ["run TestA", attribute("TestA", "rig", "x"), "pass TestA", "run TestA", attribute("TestA", "rig", "y")]
    project.write("go.out", events(*steps, "skip TestA", "pass"))
    project.config("sources: {t: {kind: tests, path: go.out, environment: rig}}")
    assert project.verdicts() == {"TestA": "verified"}


@pytest.mark.parametrize("line", ['{"Time":"2024-03-05","Act', '{"Action":"fail","Test":7}', '{"Action":["fail"]}'])
def test_a_damaged_event_is_refused(project, line):
    assert "go.json:2: this event" in project.write(FILE, events("start") + f"{line}\n" + events("pass")).refused()


@pytest.mark.parametrize("ending", [".jsonl", ".txt", ""])
def test_it_is_recognised_whatever_its_ending(project, ending):
    text = captured("go-json/fail").decode().replace("\n", "\r\n")
    assert statuses(project.write(f"site_data/go{ending}", text.encode("utf-16"))) == {"passed": 2, "failed": 1}


def test_a_teams_own_records_are_not_taken_for_events(project):
    project.write("site_data/steps.jsonl", '{"Action":"run","Test":"Cold start","Result":"fail"}\n')
    assert "this is not a native" in project.refused()


def test_cut_at_any_byte_of_a_package_it_is_never_all_green(project):
    data = b"".join(line for line in captured("go-json/pass").splitlines(keepends=True) if b"/door" in line)
    for end in range(len(data.rstrip())):
        result = project.write(FILE, data[:end]).run("export")
        assert result.code == 2 or all(item["verdict"] != "verified" for item in json.loads(result.out)["items"]), end


@pytest.mark.parametrize("top", ["TestA", "FuzzA"])
@pytest.mark.parametrize(
    ("inner", "middle", "gate", "verdict"),
    [("pass", "fail", "/m/i", "failed"), ("pass", "fail", "/other", "verified"), ("skip", "pass", "/m", "partial")],
)
def test_a_gate_on_a_subtest_counts_the_levels_above_and_below_it(project, top, inner, middle, gate, verdict):
    runs = [f"run {top}{rest}" for rest in ("", "/other", "/m", "/m/i")]
    ends = [f"pass {top}/other", f"{inner} {top}/m/i", f"{middle} {top}/m", f"{middle} {top}", middle]
    project.write(FILE, events(*runs, *ends)).plan(task(test_names=[f"latch::{top}{gate}"]))
    assert project.verdicts("plan") == {"t": verdict}
