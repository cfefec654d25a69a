import pytest

from support import proof, task


@pytest.mark.parametrize(("host", "blob"), [("github.com", "/blob/HEAD"), ("gitlab.example.com", "/-/blob/HEAD")])
def test_links_into_the_repository(project, host, blob):
    sources = ["docs/x.md:2038", "src/a.py:run", "Vendor /v1/judge", "../outside.py"]
    project.plan(task("t", "done", *(proof(source=source) for source in sources))).config(
        f"repo_url: https://{host}/o/r/"
    ).ok("build")
    links = [link["href"] for link in project.page("report/plan/s1/t/").select('.ps-page a[href^="https"]')]
    # Once in the chain of proof, and once under Evidence.
    paths = [*["docs/x.md?plain=1#L2038", "src/a.py"] * 2, "site_data/plan.json"]
    assert links == [f"https://{host}/o/r{blob}/{path}" for path in paths]
