"""Ways around the report: the nav, the links between neighbours, and the map."""

import re

import pytest
from playwright.sync_api import expect

from support import row

pytestmark = pytest.mark.xdist_group("browser")


def test_the_nav_has_the_groups_of_the_source_in_view(visit):
    page = visit("report/plan/s1/1.f2/", viewport={"width": 1366, "height": 700})
    current = page.locator(".ps-groups [aria-current]")
    expect(current).to_contain_text(re.compile("^S1.*✗ 1"))
    page.get_by_role("button", name="Groups of Event coverage").click()
    page.locator(".ps-groups").get_by_role("link", name=re.compile("^door:")).click()
    expect(page.locator("h1")).to_have_text("door")
    expect(current).to_contain_text("door")


def test_the_drawer_of_a_phone_has_groups_too(visit):
    page = visit("report/plan/s1/", viewport={"width": 390, "height": 664})
    page.locator(".md-header [for=__drawer]").click()
    page.locator(".ps-groups").get_by_role("link", name=re.compile("^S2")).click()
    expect(page.locator("h1")).to_contain_text("S2")


def test_a_section_of_a_sources_page_does_not_pass_for_a_source(visit):
    page = visit("report/plan/")
    expect(page.locator(".ps-groups a").first).to_be_visible()
    assert page.locator(".md-nav--primary .md-nav--secondary a").count() > 0
    expect(page.locator(".md-nav--secondary .ps-groups")).to_have_count(0)


def test_an_address_with_a_stray_percent_sign_stops_no_script(visit):
    page = visit("report/events/door/door_forced%")
    expect(page.locator("#ps-go")).to_contain_text("door_forced")
    expect(page.get_by_role("button", name="Groups of Event coverage")).to_be_attached()


def test_of_many_groups_the_nav_has_those_around_the_current_one(visit, project):
    project.ledger(*[row(f"e{n}", domain=f"d{n}") for n in range(100)]).ok("build", "--offline")
    page = visit((project.path / "site/report/ledger/d90/e90.html").as_uri(), viewport={"width": 1366, "height": 700})
    expect(page.locator(".ps-groups [aria-current]")).to_be_in_viewport()
    expect(page.locator(".ps-groups a")).to_have_count(61)
    expect(page.locator(".ps-groups a").last).to_have_text("All 100…")


def test_ids_and_groups_are_stepped_through_by_link_or_key(visit):
    page = visit("report/events/bulk/bulk9/")
    page.get_by_label("Previous and next id").get_by_text("bulk10").click()
    expect(page.locator("h1")).to_have_text("bulk10")
    page.wait_for_selector("head link[rel=prev]", state="attached")
    page.keyboard.press("p")
    expect(page.locator("h1")).to_have_text("bulk9")
    page = visit("report/plan/s1/", java_script_enabled=False)
    page.get_by_label("Previous and next subsystem").get_by_text("S2").click()
    expect(page.locator("h1")).to_contain_text("S2")


def test_tables_take_the_width_that_the_nav_leaves(visit):
    page = visit("report/events/door/", viewport={"width": 1600, "height": 900})
    assert page.locator("article table").first.bounding_box()["width"] > 0.75 * 1600


def test_the_map_shows_hundreds_of_ids_at_once_and_opens_one(visit):
    page = visit("report/events/", viewport={"width": 1366, "height": 680})
    cells = page.locator(".ps-map span a")
    assert cells.count() > 250
    assert page.locator(".ps-map").bounding_box()["height"] < 200
    page.locator(".ps-map .ps-failed").click()
    expect(page.locator("h1")).to_have_text("door_forced")


def test_a_word_of_a_layer_lists_its_items(visit):
    page = visit("report/flows/")
    page.get_by_role("link", name="1 mock-runtime-fail").click()
    expect(page.locator(".ps-rows tbody a")).to_have_text(["fee-summary"])
