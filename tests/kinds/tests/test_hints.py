import pytest

from support import case, task

RESULTS = (case("legacy.tests.test_latch.TestFrost", "test_opens"), case("com.shop.CartTest", "adds"))


@pytest.mark.parametrize(
    ("gate", "hint"),
    [
        ("test_lacth.py", "legacy.tests.test_latch"),
        ("tests/test_latch.py", "legacy.tests.test_latch"),
        ("test_latch.py::test_opens", "legacy.tests.test_latch.TestFrost::test_opens"),
        ("TestFrost::test_open", "legacy.tests.test_latch.TestFrost::test_opens"),
        ("carttest", "com.shop.CartTest"),
        ("KartTest", "com.shop.CartTest"),
    ],
)
def test_a_name_that_nearly_matches_gets_a_hint_that_does(project, gate, hint):
    project.junit(*RESULTS).plan(task(test_names=[gate]))
    assert project.findings("gate-not-run")[0]["message"].endswith(f'Did you mean "{hint}"?')
    assert project.plan(task(test_names=[hint])).verdicts("plan") == {"t": "verified"}


def test_the_hint_is_on_the_page_and_in_the_terminal(project):
    project.junit(*RESULTS).plan(task(test_names=["KartTest", "something_else.py"])).ok("build")
    text = project.text("report/plan/s1/t/")
    assert "KartTest: no result in this run. Did you mean com.shop.CartTest?" in text
    assert "something_else.py: no result in this run Evidence" in text
    assert 'did you mean "com.shop.CartTest"?' in project.ok("show", "t").out


@pytest.mark.parametrize("hidden", ["test_names", "file"])
def test_a_hint_gives_no_hidden_name_away(project, hidden):
    project.config(f"hide_fields: [{hidden}]").junit(case("a b", attributes='file="secret_door.test.js"'))
    project.plan(task(test_names=["secret_doors.test.js"]))
    assert "Did you mean" not in project.findings("gate-not-run")[0]["message"]
