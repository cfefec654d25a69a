import pytest

from support import case, task

VITEST = case("latch.test.js", "latch > opens", "failure")
DEEP = case("tests.pay.cards.test_a", child="failure")


@pytest.mark.parametrize(
    ("gate", "failure", "verdict"),
    [
        ("latch.test.js::opens", VITEST, "partial"),
        ("latch.test.js::latch::opens", VITEST, "partial"),
        ("latch.test.js::shuts", VITEST, "verified"),
        ("door.test.js::opens", VITEST, "verified"),
        ("tests/", DEEP, "partial"),
        ("tests/doors/", DEEP, "verified"),
        ("test_a.py::test_one", case("tests.test_a.TestA", child="failure"), "partial"),
        ("test_a.py::test_on", DEEP, "verified"),
        ("door/d_test.go::TestB", case("m/door", "TestB", "failure"), "partial"),
        ("door/d_test.go", case("m/latch", "TestB", "failure"), "verified"),
        ("tests/test_a.py", case("legacy.tests.test_a", child="failure"), "verified"),
    ],
)
def test_typed_proof_does_not_outweigh_a_failure_that_has_all_the_words_of_its_gate(project, gate, failure, verdict):
    if "legacy" in failure:
        project.write("tests/test_a.py", "").write("legacy/tests/test_a.py", "")
    project.plan(task("t", "done", "hermetic-green", test_names=[gate])).junit(failure)
    assert project.verdicts("plan") == {"t": verdict}
