import re

import pytest
from playwright.sync_api import expect

from support import Folder, row
from support.stamps import expect_warning_image, unreported

pytestmark = pytest.mark.xdist_group("browser")

PHONE = {"width": 390, "height": 800}


@pytest.fixture(scope="module")
def crashed(team):
    """The address of an id's page, in a site whose latest commit could not be reported."""
    unreported(team.path / "docs", team.path / "crashed")
    return "../crashed/report/plan/s1/1.f1/"


def reload_with_policy(page, policy):
    def with_header(route):
        response = route.fetch()
        route.fulfill(response=response, headers=response.headers | {"Content-Security-Policy": policy})

    page.route(page.url, with_header)
    page.reload()


def test_a_run_that_could_not_be_reported_shows_on_old_pages(visit, crashed):
    stamp = visit(crashed).locator(".ps-unreported")
    expect(stamp).to_contain_text("Commit abcdef1 could not be reported")
    expect(stamp.locator("img")).to_have_count(0)


def test_the_warning_shows_with_javascript_off(visit, crashed):
    expect_warning_image(visit(crashed, java_script_enabled=False, viewport=PHONE))


def test_the_warning_shows_where_a_policy_blocks_scripts(visit, crashed):
    page = visit(crashed, viewport=PHONE)
    # As Jenkins serves what a job has built.
    reload_with_policy(page, "default-src 'none'; img-src 'self'; style-src 'self'")
    expect_warning_image(page)


def test_the_warning_shows_where_the_page_cannot_be_asked_for_again(visit, crashed):
    page = visit(crashed)
    page.route(re.compile(r"\?at="), lambda route: route.abort())
    page.reload()
    expect(page.locator(".ps-stamp")).to_have_text(re.compile("could not be reported.*age of this page is unknown"))


def test_the_warning_shows_where_its_script_does_not_load(visit, crashed):
    page = visit(crashed, viewport=PHONE)
    page.route(re.compile(r"/stamp\.js"), lambda route: route.abort())
    page.reload()
    expect(page.locator(".ps-stamp")).to_contain_text("The age of this page is unknown")
    expect_warning_image(page)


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
