import pytest
from playwright.sync_api import expect

from support.browser import HOSTILE

pytestmark = pytest.mark.xdist_group("browser")


def test_the_explorer_filters_sorts_pages_and_downloads(visit):
    page = visit("report/-/explore/")
    count, first = page.locator(".ps-tools b"), page.locator(".ps-rows td").first
    page.get_by_label("Source").select_option("events")
    page.get_by_label("Group").select_option("bulk")
    page.get_by_role("button", name="Id", exact=True).press("Enter")
    page.get_by_role("button", name="Next").press("Enter")
    expect(count).to_have_text("230 items, showing 101 to 200")
    expect(visit(page.url).locator(".ps-rows td").first).to_have_text("bulk100")
    page.go_back()
    expect(first).to_have_text("bulk0")
    page.get_by_role("button", name="Clear filters").click()
    page.get_by_label("Text").fill("onerror")
    expect(first).to_have_text(HOSTILE)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert download.value.path().read_text(encoding="utf-8").splitlines()[1].startswith(f'"events","d","\'{HOSTILE}"')


def test_an_environments_count_opens_the_explorer_on_it(visit):
    page = visit("report/tests/")
    page.get_by_role("row").filter(has_text="arm").get_by_role("link", name="1 failed").click()
    expect(page.locator(".ps-rows tbody a")).to_have_text(["test_forced_door_raises_alarm"])
    expect(page.locator(".ps-where")).to_have_text("✗ arm✓ x86")
    page.get_by_label("Environment").select_option("x86")
    expect(page.get_by_role("status")).to_have_text("11 items")
