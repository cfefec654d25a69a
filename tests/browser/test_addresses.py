import re

import pytest
from playwright.sync_api import expect

from support import Folder, row

pytestmark = pytest.mark.xdist_group("browser")


@pytest.mark.parametrize(
    ("address", "title"),
    [
        ("report/go/#1.f2", "1.F2"),
        ("report/go/#rel%3Aadd_child", "rel:add_child"),
        ("report/go/#Same", "Same"),
        ("report/go/#before", "after"),
        ("report/events/d/before/", "after"),
        ("report/old/place/door_forced/", "door_forced"),
        ("../unnamed/report/old/door_forced/", "door_forced"),
    ],
)
def test_one_match_opens(visit, address, title):
    expect(visit(address).locator("h1")).to_have_text(title)


@pytest.mark.parametrize("start", ["report/go/#", "report/nowhere/"])
def test_several_matches_give_a_choice_and_none_gives_near_misses(visit, start):
    expect(visit(f"{start}twice").locator("#ps-go .ps-hit")).to_have_text(
        [re.compile("verified.*› d"), re.compile("unverified.*› e")]
    )
    expect(visit(f"{start}door_forsed").locator("#ps-go a").first).to_contain_text("door_forced")


IDS = """
sources:
  rig: {kind: ledger, path: rig.tsv}
  lab: {kind: ledger, path: lab.tsv}
"""


@pytest.fixture(scope="module")
def ids(team):
    """A site at `/ids/` with no `site_url`. It has had both styles of address, and has lost an id."""
    project = Folder(team.path.with_name("ids")).config(IDS)
    names = ["6.4.10", "6.4.2", "6.40", "6.5", "7.1", "7.1.1", "scene-001", "scene-002", "14.F1", "f(x)", "top"]
    rows = [*map(row, names), row("41.F1", domain="s41"), row("twice", domain="s41"), row("twice", "fail")]
    rows += [row("6.55", domain="s41")]
    rows += [row(f"9.{n}", domain="many") for n in range(25)]
    project.ledger(*rows, row("lost", "fail"), name="rig.tsv").ledger(row("only_lab"), row("lost"), name="lab.tsv")
    project.write("mkdocs.yml", "site_name: Ids\ntheme: material\nuse_directory_urls: false\n").ok("build")
    project.write("mkdocs.yml", "site_name: Ids\ntheme: {name: material, features: [navigation.instant]}\n")
    project.ledger(*rows, name="rig.tsv").ok("build", "--previous", "site", "--site-dir", team.path / "ids")
    return "../ids/"


def offers(page):
    return page.locator("#ps-go .ps-hit > b")


@pytest.mark.parametrize(
    ("address", "first"),
    [
        ("report/go/#6.4", ["6.4.2", "6.4.10", "6.40"]),
        ("report/go/#scene-1", ["scene-001"]),
        ("report/go/#14F1", ["14.F1"]),
        ("report/go/#f(x", ["f(x)"]),
        ("report/go/#7.1.", ["7.1", "7.1.1"]),
        ("report/go/#lost", ["lost", "lost"]),
        ("report/rig/d/14.f", ["14.F1"]),
        ("report/rig/d/f-x~", ["f(x)"]),
        ("report/rig/d/only_lab/", ["only_lab"]),
        ("report/rig/s41/6.5", ["6.5", "6.55"]),
        ("report/go/#scene-020", ["scene-002", "scene-001"]),
        ("report/rig/d/s41/", ["s41"]),
        ("report/rgi/", ["rig"]),
        ("guide/deep/down/only_lab/", ["only_lab"]),
    ],
)
def test_what_may_be_another_id_is_only_offered(visit, ids, address, first):
    page = visit(ids + address)
    expect(page.locator("#ps-go [role=status]")).to_be_visible()
    assert offers(page).all_text_contents()[: len(first)] == first
    assert page.url.endswith(address)


@pytest.mark.parametrize(
    ("address", "asked", "lands_on"),
    [
        ("report/rig/d/41.f1/", "report/rig/d/41.f1/", "rig/s41/41.f1"),
        ("report/old/s41/twice/", "report/old/s41/twice/", "rig/s41/twice"),
        ("report/rig/d/TWICE.html", "report/rig/d/TWICE.html", "rig/d/twice"),
        ("report/rig/d/twice/).", "report/rig/d/twice/).", "rig/d/twice"),
        ("report/go/%2341.F1", "report/go/#41.F1", "rig/s41/41.f1"),
        ("report/go/#41.F1).", "41.F1).", "rig/s41/41.f1"),
        ("report/go/#41.f1", "41.f1", "rig/s41/41.f1"),
    ],
)
def test_a_guess_says_so_and_names_what_was_asked_for(visit, ids, address, asked, lands_on):
    page = visit(ids + address)
    expect(page.locator(".ps-guess")).to_contain_text(f"This page is a guess. You asked for {asked},")
    assert f"/ids/report/{lands_on}/?" in page.url


def test_the_note_is_in_view_with_a_fragment_and_stays_with_its_page(visit, ids):
    page = visit(f"{ids}report/rig/d/41.f1/#history", viewport={"width": 390, "height": 400})
    expect(page.locator(".ps-guess")).to_be_in_viewport(ratio=1)
    assert page.url.endswith("#history")
    page.reload()
    expect(page.locator(".ps-guess")).to_be_visible()
    page.get_by_label("Breadcrumbs").get_by_text("s41").click()
    expect(page.locator("h1")).to_have_text("s41")
    expect(page.locator(".ps-guess")).to_have_count(0)


def test_an_old_name_in_a_short_link_is_named_on_the_page(visit):
    expect(visit("report/go/#before").locator(".ps-guess")).to_contain_text("was renamed. You asked for before")


@pytest.mark.parametrize(("name", "page"), [("41.F1", "rig/s41/41.f1"), ("lab/lost", "lab/d/lost"), ("s41", "rig/s41")])
def test_an_exact_short_link_needs_no_note(visit, ids, name, page):
    expect(visit(f"{ids}report/go/#{name}")).to_have_url(re.compile(f"/ids/report/{page}/$"))


def test_every_offer_can_be_reached(visit, ids):
    page = visit(f"{ids}report/go/#9")
    page.get_by_role("button", name="Show more (5 left)").click()
    expect(offers(page)).to_have_text([f"9.{n}" for n in range(25)])


def test_skipping_to_the_content_asks_for_no_other_id(visit, ids):
    page = visit(f"{ids}report/go/#6.4")
    expect(offers(page).first).to_be_visible()
    page.locator(".md-skip").press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator("#ps-go a").first).to_be_focused()
    assert page.url.endswith("#6.4")


def test_an_index_that_does_not_load_is_a_message(visit, ids):
    page = visit(f"{ids}report/go/")
    page.route("**/items.js*", lambda route: route.abort())
    page.evaluate("location.hash = '6.5'")
    expect(page.locator("#ps-go")).to_contain_text("did not load, so 6.5 could not be looked up")


@pytest.mark.parametrize("address", ["nothing", "a/b/c/d/e/f.html", "report/-/nothing/", "report/rig/d/report/x/"])
def test_the_404_page_has_its_theme_under_a_sub_path_with_no_site_url(visit, ids, host, address):
    page = visit(ids + address)
    expect(page.locator("#ps-go").get_by_role("link", name="the overview")).to_have_attribute(
        "href", f"{host}/ids/report/"
    )
    assert page.locator(".md-header .md-logo svg").bounding_box()["height"] < 40
    expect(page.locator(".ps-stamp")).to_contain_text("From ")
    page.locator(".md-header .md-logo").click()
    expect(page).to_have_url(f"{host}/ids/")


@pytest.mark.parametrize("theme", ["material", "mkdocs"])
def test_the_404_page_takes_nothing_from_the_site_that_a_wrong_site_url_names(visit, team, project, host, theme):
    settings = f"site_name: x\ntheme: {{name: {theme}, highlightjs: false}}\nsite_url: {host}/docs/\n"
    project.ledger(row("door_own")).write("mkdocs.yml", settings).ok("build", "--site-dir", team.path / theme)
    page = visit(f"../{theme}/report/ledger/d/door_/")
    expect(offers(page)).to_have_text(["door_own"])
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert [url for url in loaded if not url.startswith(f"{host}/{theme}/")] == []


def test_the_404_page_reads_with_javascript_off(visit, ids):
    page = visit(f"{ids}a/b/c/", java_script_enabled=False)
    expect(page.get_by_role("heading", name="Page not found")).to_be_visible()
    expect(page.locator("header")).to_have_css("background-color", "rgb(64, 81, 181)")
    link = visit("a/b/", java_script_enabled=False).get_by_role("link", name="Open the report")
    expect(link).to_have_attribute("href", "https://pages.example.com/docs/report/")


def test_offline_the_short_link_that_works_is_named(visit, team):
    page = visit((team.path / "offline/report/go/index.html").as_uri())
    expect(page.locator("article")).to_contain_text("report/go/index.html#ID")
    page.evaluate("location.hash = '1.f2'")
    expect(page.locator(".ps-guess")).to_contain_text("You asked for 1.f2")


@pytest.mark.parametrize(
    ("old", "new"), [("report/events/d/before/", "events/d/after/"), ("../ids/report/rig/d/6.5.html", "rig/d/6.5/")]
)
def test_a_redirect_keeps_its_fragment_and_needs_no_script(visit, ids, old, new):
    expect(visit(f"{old}#history")).to_have_url(re.compile(f"/{new}#history$"))
    expect(visit(old, java_script_enabled=False)).to_have_url(re.compile(f"/{new}$"))


@pytest.mark.parametrize(("address", "title"), [("report/trace/", "Trace"), ("report/-/explorer/", "Explorer")])
def test_a_page_about_the_whole_report_is_found_too(visit, address, title):
    expect(visit(address).locator("#ps-go .ps-hit b, h1").filter(has_text=title)).to_have_count(1)
