import pytest

from support import task


def next_line(project):
    project.config(project.read("proofsite.yml") + "commit_pages: all\n").ok("generate")
    lines = project.read("docs_src/report/plan/index.md").splitlines()
    return "".join(line for line in lines if line.startswith("**Next:**"))


def plan(project, *systems, more=""):
    project.write("site_data/plan.json", {"systems": list(systems)})
    return project.config(f"sources: {{plan: {{kind: plan, path: site_data/plan.json{more}}}}}\n")


@pytest.mark.parametrize(
    ("system", "keys", "why"),
    [
        ({}, {"dependencies": ["later"]}, 'It needs "later", which is not done.'),
        ({}, {"dependencies": ["B"]}, 'It needs "B", which has tasks left.'),
        ({}, {"dependencies": ["typo"]}, 'It needs "typo", which names no single part of this plan.'),
        ({"dependencies": ["B"]}, {}, 'Its subsystem needs "B", which has tasks left.'),
        ({"status": "On hold for now"}, {}, 'The declared state of its subsystem is "On hold for now".'),
    ],
)
def test_with_every_task_blocked_next_says_why(project, system, keys, why):
    first = {"id": "A", "tasks": [task("a", "open", **keys)], **system}
    plan(project, first, {"id": "B", "tasks": [task("later", "deferred")]})
    line = next_line(project)
    assert line.startswith("**Next:** None, as every task")
    assert line.endswith(why)
    assert why in project.ok("show", "a").out


def test_needs_that_are_done_or_cancelled_block_nothing(project):
    first = {"id": "A", "status": "unblocked", "dependencies": ["B"], "tasks": [task("a", "open", dependencies=["c"])]}
    assert "[a]" in next_line(plan(project, first, {"id": "B", "tasks": [task("b"), task("c", "cancelled")]}))


def test_a_teams_own_word_for_blocked_is_passed_over(project):
    project.write("tasks.csv", "id,state\na,Blocked\nb,todo\n")
    project.config(
        "sources: {plan: {kind: plan, path: tasks.csv, id: id, status: state, states: {open: [blocked, todo]}}}\n"
    )
    assert next_line(project).startswith("**Next:** [b]")


@pytest.mark.parametrize(
    ("state", "line"), [("deferred", "**Next:** None, as every task that is left is deferred."), ("done", "")]
)
def test_with_nothing_to_do(project, state, line):
    assert next_line(plan(project, {"id": "A", "tasks": [task("a", state)]})) == line


def test_a_hidden_need_blocks_and_is_not_named(project):
    tasks = [task("a", "open", dependencies=["secret"])]
    shown = plan(project, {"id": "A", "tasks": tasks}, more=", hide_fields: [dependencies]").ok("show", "a").out
    assert "It needs (hidden)" in shown
    assert "secret" not in shown


def test_next_is_the_first_that_the_pages_list(project):
    by_letter = {"id": "9", "tasks": [task("9.1"), task("9.10", "open"), task("9.2", "open")]}
    plan(project, by_letter, {"id": "10", "tasks": [task("10.1", "open")]})
    assert next_line(project).startswith("**Next:** [9.2]")
    assert "**Next:** [9.2]" in project.read("docs_src/report/plan/9/index.md")
