import pytest

from support import task

PASSED, FAILED = [{"name": "a", "status": "passed"}], [{"name": "a", "status": "failed"}]


@pytest.mark.parametrize("more", ["", "records: '.[]'", "records: '.[] | {id, result}'"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("r.json", '[\n{"id": "a", "result": "pass", "Result": "fail"}]'),
        ("r.jsonl", '\n{"id": "a", "result": "pass", "Result": "fail"}'),
        ("r.yml", "\n- {id: a, result: pass, Result: fail}"),
    ],
)
def test_two_spellings_that_disagree_are_refused(project, name, text, more):
    assert f'{name}:2: "result" and "Result" are one key' in project.mapped(name, text, more).refused()


def test_two_spellings_may_agree_or_go_unread(project):
    record = {"id": "a", "RESULT": "pass", "Result": "pass ", "url": "x", "URL": "y"}
    assert project.mapped("r.json", [record]).verdicts() == {"a": "verified"}


def test_a_mapping_or_a_filter_may_tell_two_spellings_apart(project):
    assert project.mapped("r.json", [{"id": "a", "ID": "b", "result": "fail"}], "title: ID").verdicts() == {
        "a": "failed"
    }
    program = "records: '.[] | . + {result: .Result[:4]}'"
    assert project.mapped("r.json", [{"id": "a", "Result": "failure"}], program).verdicts() == {"a": "failed"}


@pytest.mark.parametrize(
    "tree",
    [
        {"systems": [], "Systems": [{"id": "S", "tasks": []}]},
        {"systems": [{"id": "S", "tasks": [], "Tasks": [task()]}]},
        {"systems": [{"id": "S", "tasks": [task(State="open")]}]},
        {"systems": [{"id": "S", "tasks": [task("t", "done", {"kind": "hermetic-green", "Kind": "x"})]}]},
        {"systems": [{"id": "S", "tasks": [], "status_evidence": {"kind": "hermetic-green", "Kind": "x"}}]},
        {"results": {"tests": PASSED}, "Results": {"tests": FAILED}},
        {"results": {"tests": PASSED, "Tests": FAILED}},
        {"results": {"tests": [{"name": "a", "status": "passed", "Status": "failed"}]}},
        {"scenes": [], "Scenes": [{"id": "s"}]},
        [{"id": "s", "mockRuntimeStatus": "mock-runtime-pass", "mock_runtime_status": "mock-runtime-fail"}],
    ],
)
def test_native_formats_refuse_them_at_any_depth(project, tree):
    message = project.write("site_data/r.json", tree).refused()
    assert "are one key" in message
    assert message.partition("site_data/r.json:")[2][0].isdigit()
