import random

from proofsite.kinds.tests.contents import contents_of, lies_in
from support import case
from support.shapes import report_of

NAMES = ["a", "a.b", "a.bc", "a.b.C", "b", "a.", "a..b", "a/b.js", "b.py"]


def test_it_finds_the_tests_that_a_scan_finds(project):
    pick = random.Random(3)
    files = ["", 'file="a/b.js"', 'file="b.py"']
    project.junit(*[case(pick.choice(NAMES), f"t{number}", attributes=pick.choice(files)) for number in range(40)])
    tests = report_of(project).items
    inside = contents_of(tests)
    for whole in [*NAMES, "", "c", "c.py", "a/b", "pytest"]:
        assert {test.key for test in inside(whole)} == {test.key for test in tests if lies_in(test, whole)}
