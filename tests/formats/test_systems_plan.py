from support import task


def test_bad_tasks_are_listed_with_their_lines(project):
    message = project.plan(task("a", "finished"), {"state": "open"}).refused()
    assert 'site_data/plan.json:7: unknown state "finished"' in message
    assert 'system "S1", task 2: this record has no id' in message


def test_tasks_beside_the_systems_are_not_dropped(project):
    project.write("site_data/plan.json", {"systems": [], "tasks": [{"id": "9", "state": "done"}]})
    assert "belong to no system" in project.refused()
    project.write("site_data/plan.json", {"systems": [], "tasks": 12}).ok("export")
