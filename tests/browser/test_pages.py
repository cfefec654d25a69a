import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from support.browser import search

pytestmark = pytest.mark.xdist_group("browser")

EVERY_KIND = [
    *(
        "",
        "report/",
        "report/plan/",
        "report/plan/s3/",
        "report/plan/s1/1.f2/",
        "report/plan/s1/1.f1/",
        "report/events/",
    ),
    *("report/events/door/", "report/events/door/door_forced/", "report/flows/", "report/flows/report/"),
    *(
        "report/flows/report/fee-summary/",
        "report/tests/",
        "report/tests/tests.test_tamper/test_forced_door_raises_alarm/",
    ),
    *(
        "report/events/d/same/",
        "report/events/d/dropped/",
        "report/-/findings/",
        "report/-/changes/",
        "report/-/explore/",
    ),
    *("report/-/trace/", "report/requirements/", "report/requirements/software/", "report/requirements/software/sw-2/"),
    *("report/requirements/system/sys-3/", "report/tests/tests.test_tamper/"),
    *("report/go/#twice", "report/events/door/door_opend/"),
]


def test_from_the_overview_to_a_domain_to_an_id_and_back(visit):
    page = visit("report/")
    for name in ("Event coverage", "parcel", "parcel_expired"):
        page.locator("article").get_by_role("link", name=name, exact=True).first.click()
    expect(page.locator(".ps-verdict")).to_contain_text("◐ partial")
    expect(page.locator(".ps-ladder [aria-current]")).to_have_text("Synthetic feed")
    expect(page.locator(".ps-stamp")).to_contain_text(
        re.compile(r"From commit \w{7} with local changes, 20.* UTC \((just now|.* ago)\)")
    )
    page.get_by_label("Breadcrumbs").get_by_text("parcel").click()
    expect(page.locator("h1")).to_have_text("parcel")


def test_copy_link(visit):
    page = visit("report/plan/s1/1.f1/#gate", permissions=["clipboard-read", "clipboard-write"])
    url = page.url.removesuffix("#gate")
    for button, text in (("Copy link", url), ("Copy as Markdown", f"[1.F1]({url})")):
        page.get_by_role("button", name=button).press("Enter")
        page.wait_for_function("text => navigator.clipboard.readText().then(copied => copied === text)", arg=text)
    expect(page.locator(".ps-copy")).to_contain_text("Copied.")


@pytest.mark.parametrize("address", ["report/", "report/plan/", "report/flows/", "report/events/door/"])
def test_every_count_and_bar_opens_just_that_many_items(visit, address):
    links = (
        visit(address)
        .locator('article a[href*="explore/#"]')
        .evaluate_all("links => links.map(a => [a.hash, a.title || a.textContent])")
    )
    assert len(links) > 8
    explorer = visit("report/-/explore/")
    for view, label in dict(links).items():
        explorer.evaluate(
            "hash => new Promise(done => { addEventListener('hashchange', done); location.hash = hash })", view
        )
        expect(explorer.locator(".ps-tools b"), view).to_contain_text(
            re.compile(f"^{re.search(r'[0-9]+', label)[0]} item")
        )


def test_the_offline_build_works_from_disk(visit, team):
    page = visit((team.path / "offline/index.html").as_uri())
    search(page, "1.f2")
    page.keyboard.press("Enter")
    page.get_by_label("Breadcrumbs").get_by_text("plan").click()
    page.locator(".ps-headline").get_by_role("link", name="1 failed").click()
    page.locator(".ps-rows a").click()
    expect(page.locator("h1")).to_have_text("1.F2")
    expect(page.locator(".ps-stamp")).to_contain_text("From commit")
    expect(visit((team.path / "offline/report/go/index.html").as_uri() + "#door_forced").locator("h1")).to_have_text(
        "door_forced"
    )


def test_pages_read_with_javascript_off(visit):
    page = visit("report/plan/s1/1.f2/", java_script_enabled=False)
    expect(page.locator(".ps-verdict")).to_contain_text("Its gate is red")
    expect(page.locator(".ps-stamp img")).to_be_visible()
    expect(
        visit("report/-/explore/", java_script_enabled=False)
        .locator("article")
        .get_by_role("link", name="Event coverage")
    ).to_be_visible()


def test_a_printed_subsystem_has_its_tasks_and_no_controls(visit):
    page = visit("report/plan/s3/")
    page.emulate_media(media="print")
    expect(page.locator(".ps-task:visible")).to_have_count(3)
    expect(page.locator(".md-header:visible, .md-sidebar:visible, button:visible")).to_have_count(0)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 1280), ("light", 375), ("dark", 375)])
def test_every_kind_of_page_is_accessible_and_fits(visit, host, scheme, width):
    page, faults = visit("", color_scheme=scheme, viewport={"width": width, "height": 800}, reduced_motion="reduce"), []

    def inspect(name):
        page.wait_for_function("document.getAnimations().length === 0")
        for violation in Axe().run(page).response["violations"]:
            if violation["impact"] in ("serious", "critical"):
                faults.append((name, violation["id"], [node["html"][:150] for node in violation["nodes"][:2]]))

    for address in EVERY_KIND:
        page.goto(f"{host}/docs/{address}")
        expect(page.locator(".ps-stamp")).to_contain_text("UTC")
        expect(page.locator("#ps-explorer:empty, #ps-go:empty")).to_have_count(0)
        inspect(address)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append((address, "wider than the screen"))
    expect(search(page, "door").first).to_be_visible()
    inspect("search")
    assert faults == [], "\n".join(map(str, faults))
