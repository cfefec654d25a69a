import json

import pytest

from support import task
from support.cucumber import RESULTS, background, feature, of_behave, scenario, step, with_feature
from support.runners import CAPTURED
from support.trees import with_each_value_replaced

AS_TESTS = f"sources: {{t: {{kind: tests, path: {RESULTS}%s}}}}"


def tagged(*names):
    return [{"name": name, "line": 1} for name in names]


def test_a_scenario_is_an_item_in_its_feature_with_its_own_date(project):
    with_feature(project, scenario(start_timestamp="2019-01-01T10:00:00.000Z"))
    item = project.items()["opens"]
    assert (item["group"], item["verdict"], item["fields"]["file"]) == ("Latch", "verified", "features/latch.feature")
    assert "2019-01-01" in project.ok("show", "opens").out


def test_tags_of_the_feature_and_of_the_scenario_name_claims(project):
    project.write("site_data/reqs.csv", "id,parents\nR-1,\nR-2,\nR-3,\n")
    elements = scenario(tags=tagged("@R-1", "@smoke")), scenario("jams", "failed", tags=["R-2"])
    with_feature(project, *elements, tags=tagged("@R-3"))
    assert project.verdicts("requirements") == {"R-1": "verified", "R-2": "failed", "R-3": "failed"}
    assert "smoke" not in project.ok("export").out


@pytest.mark.parametrize(
    "uri", ["features/latch.feature", "classpath:features/latch.feature", "features\\latch.feature"]
)
@pytest.mark.parametrize("gate", ["Latch", "features/latch.feature", "latch.feature"])
def test_a_gate_names_a_feature_a_scenario_or_an_outline(project, uri, gate):
    rows = [
        scenario("at any heat", word, id=f"latch;at-any-heat;;{row}") for row, word in [(2, "passed"), (3, "failed")]
    ]
    with_feature(project, scenario("opens up"), *rows, uri=uri).write("features/latch.feature", "Feature: Latch\n")
    names = {"all": gate, "one": f"{gate}::opens up", "outline": f"{gate}::at any heat", "bare": "opens up"}
    names["row"] = f"{gate}::at any heat [example 1]"
    project.plan(*(task(id, test_names=[name]) for id, name in names.items()))
    expected = {"all": "failed", "one": "verified", "outline": "failed", "bare": "verified", "row": "verified"}
    assert project.verdicts("plan") == expected


def test_the_projects_files_say_which_feature_is_on_the_class_path(project):
    path = "src/test/resources/features/latch.feature"
    with_feature(project, scenario(), uri="classpath:features/latch.feature").plan(task(test_names=[path]))
    assert project.write(path, "Feature: Latch\n").verdicts("plan") == {"t": "verified"}
    assert project.write("old/features/latch.feature", "Feature: Latch\n").verdicts("plan") != {"t": "verified"}


@pytest.mark.parametrize("status", ["hook_error", "failed"])
def test_a_failure_of_the_feature_itself_reaches_gates_and_tags(project, status):
    with_feature(project, scenario(tags=["tagged"]), status=status)
    project.plan(task("gated", test_names=["latch.feature::opens"]), task("tagged"))
    assert project.verdicts("plan") == {"gated": "failed", "tagged": "failed"}


def test_a_failure_that_a_scenario_shows_is_not_the_features_own(project):
    with_feature(project, scenario(), scenario("jams", "failed"), status="failed")
    assert project.verdicts() == {"opens": "verified", "jams": "failed"}


@pytest.mark.parametrize(
    ("status", "more"),
    [("failed", {"(suite error)": "failed"}), ("undefined", {"(background)": "unverified"}), ("passed", {})],
)
def test_a_background_that_no_scenario_follows_is_not_dropped(project, status, more):
    assert with_feature(project, scenario(), background(status)).verdicts() == {"opens": "verified", **more}


@pytest.mark.parametrize(
    "element", [scenario("x", "passed", None), scenario("x", "failed", id="failure;failure-while-executing-cucumber")]
)
def test_a_scenario_that_never_ended_or_a_failure_of_the_whole_run_breaks_it(project, element):
    assert with_feature(project, scenario(), element).verdicts()["opens"] == "partial"
    assert len(project.findings("broken-run")) == 1


def test_features_of_one_name_keep_their_scenarios_apart(project):
    project.write(RESULTS, [feature(scenario()), feature(scenario("opens", "skipped"), uri="old/latch.feature")])
    assert sorted(project.verdicts().values()) == ["unverified", "verified"]


@pytest.mark.parametrize(
    "written",
    [
        lambda name: {"browser": name},
        lambda name: {"metadata": {"browser": {"name": name, "version": "1"}}},
        lambda name: {"metadata": [{"name": "Browser", "value": name}]},
    ],
)
def test_the_environment_is_a_field_or_metadata(project, written):
    runs = [feature(scenario(), **written("edge")), feature(scenario("opens", "skipped"), **written("safari"))]
    project.write(RESULTS, runs).config(AS_TESTS % ", environment: browser")
    assert "It was skipped on safari; it passed on edge." in project.items()["opens"]["reason"]


@pytest.mark.parametrize("content", [[], [feature()]])
def test_a_run_with_no_scenarios_is_an_empty_file(project, content):
    with_feature(project, scenario()).write("site_data/none.json", content)
    project.config("sources: {t: {kind: tests, path: site_data/*.json}}")
    assert len(project.findings("empty-file")) == 1


@pytest.mark.parametrize(
    "content", [[{"name": "a", "elements": [{"steps": []}]}], [{"uri": "a.feature", "status": "passed"}], [[feature()]]]
)
def test_a_teams_own_tree_is_not_taken(project, content):
    assert "this is not a native" in project.write(RESULTS, content).refused()
    assert "not Cucumber JSON" in project.config(AS_TESTS % ", format: cucumber").refused()


def test_messages_are_refused_by_name(project):
    project.write("site_data/run.ndjson", '{"meta":{"protocolVersion":"32.2.0"}}\n{"testRunStarted":{}}\n')
    assert "run.ndjson: it holds Cucumber messages (NDJSON)" in project.refused()


def test_any_value_in_any_place_is_read_or_refused(project):
    hook = {"result": {"status": "passed"}}
    element = scenario(
        id="a;b;;2", tags=tagged("@a"), before=[hook], steps=[step("failed", error_message="no", duration=1)]
    )
    whole = [feature(of_behave(background(None), 2), element, status="failed", metadata={"browser": "edge"})]
    project.config(AS_TESTS % ", format: cucumber")
    for changed in with_each_value_replaced(whole):
        assert project.write(RESULTS, json.dumps(changed)).run("export").code in (0, 2)


def test_a_real_file_that_is_cut_off_anywhere_is_refused(project):
    whole = (CAPTURED / "behave/set-up.json").read_bytes().rstrip()
    for end in range(len(whole)):
        project.write(RESULTS, whole[:end]).refused()
