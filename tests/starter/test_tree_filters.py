import pytest


def cases(*words):
    return [{"name": f"t{number}", "status": word} for number, word in enumerate(words)]


def suite(name, status, *words, **more):
    return {"name": name, "status": status, "cases": cases(*words), **more}


PASSES = cases("pass", "pass", "pass")
# Each tree is written by a function that takes whether it went well.
TREES = {
    "a suite with no cases": lambda ok: {"suites": [suite("a", "pass", "pass", "pass"), suite("b", word(ok))]},
    "a suite whose cases passed": lambda ok: [suite("a", word(ok), "pass", "pass", "pass")],
    "a deep suite": lambda ok: {
        "suites": [suite("a", "pass", *["pass"] * 9, suites=[{"name": "b", "suites": [suite("c", "pass", word(ok))]}])]
    },
    "children": lambda ok: {"name": "all", "children": [*PASSES, {"name": "x", "children": cases(word(ok))}]},
    "a flag": lambda ok: {"success": ok, "tests": PASSES},
    "a count": lambda ok: {"summary": {"passed": 3, "failed": int(not ok)}, "tests": PASSES},
    "a suite's count": lambda ok: {"suites": [{"name": "a", "numErrors": int(not ok), "tests": PASSES}]},
    "a list of errors": lambda ok: {"errors": [] if ok else ["no database"], "tests": PASSES},
    "an exit code": lambda ok: {"exit_code": 0 if ok else 139, "tests": PASSES},
    "the run's word": lambda ok: {"run": {"outcome": word(ok)}, "tests": PASSES},
    "a teardown": lambda ok: [*PASSES, {"name": "x", "status": "pass", "teardown": {"outcome": word(ok)}}],
    "a teardown's word": lambda ok: {"tests": [*PASSES, {"name": "x", "status": "pass", "teardown": word(ok)}]},
    "a step": lambda ok: [PASSES[0], {"name": "x", "status": "pass", "steps": cases("pass", "pass", word(ok))}],
    "another list": lambda ok: {"tests": PASSES, "setup": [{"name": "db", "status": word(ok)}]},
    "keys": lambda ok: {"ok": ok, "tests": {case["name"]: {"status": "pass"} for case in PASSES}},
    "a wrapped status": lambda ok: [{"name": name, "result": {"status": word(ok or name == "a")}} for name in "ab"],
}


def word(ok):
    return "pass" if ok else "fail"


@pytest.mark.parametrize("tree", TREES.values(), ids=TREES)
@pytest.mark.parametrize("was_fine", [True, False])
def test_a_failure_at_any_level_shows_today_and_tomorrow(project, tree, was_fine):
    project.write("run.json", tree(was_fine)).ok("init", "run.json")
    assert set(project.write("run.json", tree(True)).verdicts().values()) == {"verified"}
    items = project.write("run.json", tree(False)).export()["items"]
    assert [item["verdict"] for item in items].count("failed") == 1


def test_a_suite_that_failed_by_its_case_is_not_counted_again(project):
    tree = {"success": False, "suites": [suite("a", "fail", "pass", "fail"), suite("b", "pass", "pass")]}
    assert "2 of 3 verified" in project.write("run.json", tree).ok("init").err


def test_an_unknown_word_on_a_suite_is_left_to_the_user(project):
    tree = {"suites": [suite("a", "aborted", "pass", "pass", "pass", "skip")]}
    assert 'put "aborted"' in project.write("run.json", tree).ok("init").err
    assert "unknown word" in project.refused()


def test_xml_is_read_at_every_depth(project):
    inner = '<group name="b"><check name="y" result="fail"/></group><group name="c" result="error"/>'
    checks = "".join(f'<check name="x{number}" result="pass"/>' for number in range(4))
    project.write("rig.xml", f'<rig name="run 7"><group name="a">{checks}{inner}</group></rig>').ok("init")
    failed = [(item["group"], item["id"]) for item in project.export()["items"] if item["verdict"] == "failed"]
    assert failed == [("a", "c"), ("a / b", "y")]


def test_every_level_of_a_roadmap_is_a_task(project):
    tasks = [{"id": f"1.{number}", "title": "Work", "status": "done"} for number in range(3)]
    project.write("roadmap.json", {"phases": [{"id": "1", "status": "in progress", "tasks": tasks}]}).ok("init")
    assert sorted(project.verdicts()) == ["1", "1.0", "1.1", "1.2"]


def test_captured_output_is_not_published(project):
    project.write("run.json", [case | {"stdout": "secret"} for case in PASSES]).ok("init")
    assert "secret" not in project.ok("export").out
