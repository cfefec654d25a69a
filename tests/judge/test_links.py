from support import case, junit, task

TWO_SUITES = (
    "sources: {p: {kind: plan, path: '*/plan.json'}, a: {kind: tests, path: a.xml}, b: {kind: tests, path: b.xml}}"
)


def test_a_gate_has_the_results_of_every_source_and_a_red_one_rests_on_those_that_failed(project):
    project.config(TWO_SUITES).plan(task(test_names=["test_a.py"])).write("a.xml", junit(case()))
    for child, verdict, sources in (("", "verified", ["a", "b"]), ("failure", "failed", ["b"])):
        item = project.write("b.xml", junit(case(name="two", child=child))).items("p")["t"]
        assert (item["verdict"], item["rests_on"]) == (verdict, sources)


def test_a_dependency_is_the_id_in_its_own_group_or_else_the_only_one(project):
    rows = "area,id,state,dependencies\nx,a,open,same;only\nx,same,open,\ny,same,open,\ny,only,open,\nz,b,open,same\n"
    project.write("t.csv", rows).config(
        "commit_pages: all\nsources: {p: {kind: plan, path: t.csv, id: id, group: area, status: state, states: {open: open}}}"
    ).ok("generate")
    assert "- Needs: [same](same.md) ○ unverified, [only](../y/only.md) ○" in project.read("docs_src/report/p/x/a.md")
    assert [finding["id"] for finding in project.findings("unknown-dependency")] == ["b"]
