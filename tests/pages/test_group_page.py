from proofsite.kinds.view import View
from proofsite.pipeline import open_project
from proofsite.site.content import Content, Request
from support import row
from support.growth import assert_linear


def test_only_the_site_splits_a_large_group(project):
    project.ledger(*(row(f"e{n}") for n in range(1100))).ok("build")
    tables = [project.page(f"report/ledger/d/{part}").table for part in ("", "-/2/", "-/3/")]
    assert [len(table.select("tbody tr")) for table in tables] == [500, 500, 100]
    assert len(project.page("report/ledger/d/e7/").select(".md-nav--primary a")) < 10
    project.ok("generate")
    assert "[e1099]" in project.read("docs_src/report/ledger/d/index.md")


def test_ids_that_differ_by_case_share_a_listing(project):
    urls = [item["url"] for item in project.ledger(row("Meta"), row("meta")).items().values()]
    project.ok("build")
    assert [
        f"report/ledger/d/{link['href'][3:]}" for link in project.page("report/ledger/d/meta/").select(".ps-page li a")
    ] == urls


def test_the_pages_of_one_large_group_take_linear_work(project, monkeypatch):
    monkeypatch.setattr(View, "items_per_page", 10)

    def render_parts(size):
        project.ledger(*[row(f"e{number}") for number in range(size)])
        content = Content(Request(open_project(project.path)), directory_urls=True, repo_url="")
        for page in content.pages.values():
            if page.template == "pages/group.md":
                content.body(page)

    assert_linear(render_parts, 100)


def test_a_long_pager_lists_the_ends_and_the_pages_nearby(project, monkeypatch):
    monkeypatch.setattr(View, "items_per_page", 1)
    project.ledger(*[row(f"e{number}") for number in range(16)]).ok("build")
    pager = project.page("report/ledger/d/-/9/").select_one(".ps-pager")
    assert pager.text.split() == ["Page", "1", "…", *map(str, range(4, 15)), "…", "16"]
    assert pager.select("a")[-1]["href"] == "../16/"
