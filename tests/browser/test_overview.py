"""The overview's first screen."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from proofsite.history.loading import load_published
from proofsite.model.published import PublishedRun
from proofsite.site.status import mark_unreported
from support import Folder, row

pytestmark = pytest.mark.xdist_group("browser")

FAILURE = """<failure message="assert 'door_opened' == 'door_forced'"/>"""


@pytest.fixture(scope="module")
def overview(tmp_path_factory):
    project = Folder(tmp_path_factory.mktemp("overview")).example()
    results = project.read("site_data/junit.xml")
    project.write("site_data/junit.xml", results.replace(FAILURE, "")).ok("build", "--offline")
    project.write("site_data/junit.xml", results).ok("build", "--offline", "--previous", "site")
    return (project.path / "site/report/index.html").as_uri()


@pytest.mark.parametrize("screen", [{"width": 1366, "height": 680}, {"width": 390, "height": 664}])
def test_the_first_screen_has_what_broke_what_got_worse_and_every_source(visit, overview, screen):
    page = visit(overview, viewport=screen)
    status, worse = page.locator(".ps-status"), page.locator(".ps-worse")
    expect(status.locator("h2")).to_contain_text("6 items failed")
    expect(status.locator("li").first).to_contain_text(
        re.compile("^test_forced_door_raises_alarm new failure.*assert 'door_opened' == 'door_forced'")
    )
    expect(worse.locator("h2")).to_contain_text("4 got worse")
    expect(worse.locator("li").first).to_contain_text("✓ verified → ✗ failed")
    cards = page.locator(".ps-card")
    expect(cards.locator("h2")).to_have_text(
        ["Requirements", "Build plan", "Event coverage", "Customer flows", "Firmware tests"]
    )
    for part in [status, worse, *cards.all(), *page.locator(".ps-spark svg").all()]:
        expect(part).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".ps-spark svg")).to_have_count(5)


def test_the_overview_has_no_jargon(visit, overview):
    text = visit(overview).inner_text("article")
    assert re.findall(r"\bdark\b|hermetic|Rows:|Cases:|\bid=\d", text) == []


def test_the_top_is_not_green_once_a_run_could_not_be_reported(visit, project):
    project.ledger(row()).ok("build", "--offline")
    site = project.path / "site"
    page = visit((site / "report/index.html").as_uri())
    expect(page.locator(".ps-status h2")).to_have_css("color", "rgb(23, 112, 47)")
    mark_unreported(site, load_published(str(site), site), PublishedRun(datetime.now(UTC), "abcdef123"), None)
    page.reload()
    expect(page.locator(".ps-status h2")).to_have_css("color", "rgb(89, 99, 110)")
