import re
import shutil
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from proofsite.history.loading import load_published
from proofsite.model.published import PublishedRun
from proofsite.site.status import mark_unreported
from support import Folder, row

pytestmark = pytest.mark.xdist_group("browser")


def test_a_run_that_could_not_be_reported_shows_on_old_pages(visit, team):
    folder = shutil.copytree(team.path / "docs", team.path / "crashed")
    mark_unreported(folder, load_published(str(folder), folder), PublishedRun(datetime.now(UTC), "abcdef123"), None)
    expect(visit("../crashed/report/plan/s1/1.f1/").locator(".ps-unreported")).to_contain_text(
        "Commit abcdef1 could not be reported"
    )


def test_a_page_from_a_cache_says_that_it_is_old_and_shows_no_stamp(visit, tmp_path_factory, team):
    project = Folder(tmp_path_factory.mktemp("cached")).ledger(row("a"), row("b"))
    project.write("docs_src/index.md", "Now <!-- proofsite: count ledger verified -->2<!-- /proofsite -->.").commit()
    project.ok("build")
    newest = project.ledger(row("a", "fail"), row("b")).commit()
    project.ok("build", "--previous", "site", "--site-dir", team.path / "newer")
    for address, is_old in (("report/ledger/d/a/", True), ("", True), ("report/", True), ("report/ledger/d/b/", False)):
        page = visit(f"../newer/{address}")
        expect(page.locator(".ps-stamp")).to_contain_text(newest[:7])
        copy = project.read(f"site/{address}index.html")
        page.route(page.url, lambda route, _, copy=copy: route.fulfill(body=copy, content_type="text/html"), times=1)
        page.reload()
        if is_old:
            expect(page.locator(".ps-stamp")).to_have_text(re.compile("^✗ This is an old copy[^0-9]*$"))
            page.get_by_role("button", name="Reload").click()
        expect(page.locator(".ps-stamp")).to_contain_text(newest[:7])
