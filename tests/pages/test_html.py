from support import task


def test_ids_in_docs_link_to_their_pages_and_back(project):
    project.plan(task("1.F1", title="After 1.F2, not 1.F22."), task("1.F2"))
    project.config("sources: {plan: {kind: plan, path: site_data/plan.json, id_pattern: '\\d\\.[FRE]\\d+|S\\d'}}")
    project.write("docs_src/guide.md", "# Guide\n\nSee `1.F1` in `S1`,\nnot `1.F9` or `x1.F9`.\n\n```\n1.F2\n```\n").ok(
        "build"
    )
    links = [link["href"] for link in project.page("guide/").select("article a:has(code)")]
    assert links == ["../report/plan/s1/1.f1/", "../report/plan/s1/"]
    page = project.page("report/plan/s1/1.f1/")
    assert [link.text for link in page.select(".ps-page > p a, .ps-page li a")] == ["1.F2", "Guide"]
    (finding,) = project.findings("unknown-id")
    assert (finding["id"], finding["file"], finding["line"]) == ("1.F9", "docs_src/guide.md", 4)
