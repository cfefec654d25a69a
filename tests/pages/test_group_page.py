from support import row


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
