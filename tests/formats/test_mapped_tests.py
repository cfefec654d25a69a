import pytest

from support import task

RIG = """\
Suite,Case,Result,Error,Took,Verifies,Board,Log
latch,opens,OK,,1.5,,a,token=abc
latch,opens,OK,,1.5,,b,
latch,closes,NG,stuck at password=hunter2,2,shut,a,
motor,turns,OK,,,,a,
motor,frost,n/a,,,,a,
"""
MAPPING = "id: Case, group: Suite, status: Result, verdicts: {verified: OK, failed: NG, unverified: n/a}"


def with_rig(project, keys):
    project.plan(task("open", test_names=["latch::opens"]), task("motor", test_names=["motor"]), task("shut"))
    sources = f"plan: {{kind: plan, path: site_data/plan.json}}, rig: {{kind: tests, path: rig.csv, {keys}}}"
    return project.write("rig.csv", RIG).config(f"sources: {{{sources}}}")


def test_rows_are_tests_that_gates_and_tags_reach(project):
    with_rig(project, f"{MAPPING}, environment: Board, fields: {{message: Error, seconds: Took}}")
    assert project.verdicts("rig") == {
        "opens": "verified",
        "closes": "failed",
        "turns": "verified",
        "frost": "unverified",
    }
    assert project.verdicts("plan") == {"open": "verified", "motor": "partial", "shut": "failed"}
    exported = project.ok("export", "--format", "html").out
    assert "stuck at" in exported
    assert "hunter2" not in exported
    assert "token=" not in exported


def test_a_tree_will_do_too(project):
    project.write("run.json", {"files": [{"path": "a.py", "cases": [{"name": "one", "ok": False, "tags": ["@t"]}]}]})
    keys = "records: '.files[] | {file: .path} + .cases[]', id: name, status: ok, verdicts: {verified: 'true', failed: 'false'}"
    project.plan(task("t")).config(
        f"sources: {{p: {{kind: plan, path: site_data/plan.json}}, r: {{kind: tests, path: run.json, {keys}}}}}"
    )
    assert project.verdicts() == {"t": "failed", "one": "failed"}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        (MAPPING.replace(", unverified: n/a", ""), 'rig.csv:6: unknown word "n/a"'),
        (MAPPING.replace("unverified", "excluded"), "a test is never excluded"),
        (f"{MAPPING}, title: Log", "a test has a name and no title"),
        ("records: .", "a mapped tests needs `id`"),
        ("per_run: true", "rig.csv: this is in no format that a tests source reads"),
    ],
)
def test_refusals(project, keys, message):
    assert message in with_rig(project, keys).refused()
