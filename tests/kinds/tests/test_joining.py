from support import case
from support.findings import statuses


def test_runs_of_one_test_are_one_item_and_the_worst_wins(project):
    project.junit(case(), case(child="failure"), case())
    assert (project.verdicts(), statuses(project)) == ({"test_one": "failed"}, {"passed": 2, "failed": 1})
    assert project.rule_counts() == {"failed": 1}
