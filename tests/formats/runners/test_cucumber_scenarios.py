import pytest

from support import task
from support.cucumber import background, of_behave, scenario, step, with_feature


def row(heat, status="passed", line=10, **keys):
    return scenario("melts", steps=[step(status, f"{heat} degrees")], line=line, **keys)


def test_a_background_and_its_hooks_count_for_the_scenario_after_it(project):
    hooked = background(before=[{"result": {"status": "failed"}}])
    with_feature(project, background("failed"), scenario("a"), background(), scenario("b"), hooked, scenario("c"))
    assert project.verdicts() == {"a": "failed", "b": "verified", "c": "failed"}


def test_the_background_of_behave_has_no_results_and_may_have_the_status_of_the_scenario_before(project):
    first = of_behave(background(None), 2), of_behave(scenario("a"), 4)
    with_feature(project, *first, of_behave(background(None), 8, "hook_error"), of_behave(scenario("b"), 10, "passed"))
    assert project.verdicts() == {"a": "failed", "b": "verified"}


@pytest.mark.parametrize(
    "elements",
    [
        [scenario(steps=[])],
        [background(), scenario(steps=None)],
        [scenario(steps=[{**step(), "hidden": True}])],
        [of_behave(background(steps=[of_behave(step(None), 3)]), 2), scenario(steps=[of_behave(step(), 3)])],
        [scenario(line=6, steps=[{**step(), "match": {"location": ""}}])],
    ],
)
def test_a_scenario_with_no_steps_of_its_own_proves_nothing(project, elements):
    item = with_feature(project, *elements).items()["opens"]
    assert item["verdict"] == "unverified"
    assert "checked nothing" in item["reason"]


def test_rows_go_by_what_their_runner_calls_them(project):
    ids = "latch;melts;;2", "latch;melts;hot;3", "test_melts[90-dry]"
    with_feature(project, *(row(90, id=id) for id in ids), scenario("2", id="latch;a-rule;2"))
    assert set(project.items()) == {"melts [example 1]", "melts [example hot 2]", "melts [example 90-dry]", "2"}


def test_other_namesakes_keep_their_ids_when_they_move(project):
    before = with_feature(project, row(10), row(20, "skipped", 11), row(30, "failed", 12)).verdicts()
    assert sorted(before.values()) == ["failed", "unverified", "verified"]
    after = with_feature(project, row(30, "failed", 20), row(20, "skipped", 21)).verdicts()
    assert after == {name: verdict for name, verdict in before.items() if verdict != "verified"}


def test_the_form_of_an_accent_changes_no_id(project):
    composed = with_feature(project, row("\u00e9"), row(20)).verdicts()
    assert with_feature(project, row("e\u0301"), row(20)).verdicts() == composed


def test_rows_with_the_same_steps_are_still_two(project):
    assert sorted(with_feature(project, row(10), row(10, "skipped", 11)).verdicts().values()) == [
        "unverified",
        "verified",
    ]


def test_a_gate_names_all_rows_of_behave(project):
    with_feature(project, scenario("melts away -- @1.1 hot"), scenario("melts away -- @2.1", "failed"))
    assert project.plan(task(test_names=["Latch::melts away"])).verdicts("plan") == {"t": "failed"}


def test_an_old_outline_is_an_item_only_if_no_row_follows(project):
    outline = {"keyword": "Scenario Outline", "type": "scenario_outline"}
    elements = scenario("melts", None, **outline), background(), row(10, keyword="Scenario Outline")
    with_feature(project, *elements, scenario("freezes", None, **outline), scenario())
    assert project.verdicts() == {"melts": "verified", "freezes": "unverified", "opens": "verified"}


def test_a_retry_of_behave_is_flaky(project):
    with_feature(project, of_behave(scenario("a", "failed"), 4, "failed"), of_behave(scenario("a"), 4, "passed"))
    item = project.items()["a"]
    assert item["verdict"] == "verified"
    assert "flaky" in item["reason"]


def test_of_any_other_repeat_the_worst_counts(project):
    assert with_feature(project, scenario("a", "failed"), scenario("a")).verdicts() == {"a": "failed"}
