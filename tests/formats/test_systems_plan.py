from support import task


def test_bad_tasks_are_listed_with_their_lines(project):
    message = project.plan(task("a", "finished"), {"state": "open"}).refused()
    assert 'site_data/plan.json:7: unknown state "finished"' in message
    assert 'system "S1", task 2: this record has no id' in message
