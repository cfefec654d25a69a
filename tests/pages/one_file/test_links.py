"""Links that leave the page."""

from proofsite.model.published import PublishedRun
from support import proof
from support.one_file import COMMIT, REPO, RUN, Document
from support.trace import UNIT, req, tagged


def outside(document):
    return {link["href"] for link in document.page.select("a[href]:not([href^='#'])")}


def test_files_are_pinned_to_the_commit_and_results_of_a_run_are_not_linked(traced):
    traced.sources({"repo_url": REPO}, unit=UNIT).ran(tagged("R"))
    traced.reqs(req("R", evidence=[proof(source="docs/trial.py:7")]))
    files = f"{REPO}/blob/{COMMIT}"
    assert outside(Document(traced)) == {
        f"{REPO}/commit/{COMMIT}",
        f"{files}/reqs.json#L4",
        f"{files}/docs/trial.py#L7",
    }


def test_with_no_commit_no_file_is_linked(traced):
    traced.sources({"repo_url": REPO}).reqs(req("R"))
    document = Document(traced, run=PublishedRun(RUN.time))
    assert outside(document) == set()
    assert "not made from a git commit" in document.html


def test_a_cited_address_loses_its_login_and_a_script_is_no_link(traced):
    cited = [proof(source="https://me:hunter2@example.com/run"), proof(source="javascript:alert(1)")]
    document = Document(traced.sources().reqs(req("R", evidence=cited)))
    assert outside(document) == {"https://example.com/run"}
    assert "hunter2" not in document.html
