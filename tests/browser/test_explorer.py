import pytest
from playwright.sync_api import expect

from support import Folder
from support.browser import HOSTILE, break_file, come_back_to, scroll_and_settle, search, skip_to_content
from support.scenes import WORDS

pytestmark = pytest.mark.xdist_group("browser")


def ids_in(page):
    return page.locator(".ps-rows tbody a")


def test_the_explorer_filters_sorts_pages_and_downloads(visit):
    page = visit("report/-/explore/")
    count, first = page.locator(".ps-tools b"), page.locator(".ps-rows td").first
    page.get_by_label("Source").select_option("events")
    page.get_by_label("Group", exact=True).select_option("bulk")
    page.get_by_role("button", name="Id", exact=True).press("Enter")
    page.get_by_role("button", name="Next").first.press("Enter")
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
    expect(page.locator(".ps-tools b")).to_have_text("11 items")


def test_a_word_of_a_layer_is_a_filter_whatever_signs_it_holds(visit, team, tmp_path_factory):
    rows = [{"id": "a", "x:y,z": "bad: 1,2", "w": "ok"}, {"id": "b", "x:y,z": "ok", "w": "ok"}, {"id": "c", "w": "ok"}]
    rows.append({"id": "d", "x:y,z": "(empty)", "w": "ok"})
    verdicts = WORDS.replace("bad", "['bad: 1,2', (empty)]")
    source = f"kind: validation, label: Bench runs, path: v.json, id: id, layers: ['x:y,z', w], {verdicts}"
    project = Folder(tmp_path_factory.mktemp("words")).write("v.json", rows).config(f"sources: {{v: {{{source}}}}}")
    project.ok("build", "--site-dir", team.path / "words")
    page = visit("../words/report/-/explore/#source=v&word=x:y,z:bad:%201,2")
    expect(ids_in(page)).to_have_text(["a"])
    expect(page.locator("td.ps-of-group")).to_have_text("Bench runs › all")
    page.get_by_label("Word in a layer").select_option(label="x:y,z: (empty)")
    expect(ids_in(page)).to_have_text(["c"])
    page.get_by_label("Word in a layer").select_option(label='x:y,z: "(empty)"')
    expect(ids_in(page)).to_have_text(["d"])
    page.get_by_role("button", name="Clear filters").click()
    page.get_by_label("Result in a layer").select_option(label="x:y,z: passed")
    expect(ids_in(page)).to_have_text(["b"])
    expect(search(visit("../words/report/"), "b").first).to_contain_text("Bench runs › all")


def test_filters_have_plain_words_and_addresses_keep_the_names(visit):
    page = visit("report/-/explore/")
    page.get_by_label("Word in a layer").select_option(label="Mock runtime: mock-runtime-pass")
    assert page.url.endswith("#word=mockRuntimeStatus%3Amock-runtime-pass")
    page.get_by_label("How it was proven").select_option(label="Passing test")
    page.get_by_label("Tier").select_option(label="F (Floor)")
    page.get_by_label("Subsystem is switched off").select_option("yes")
    assert page.url.endswith("&proof=hermetic&tier=F&dark=yes")


def test_after_a_publish_an_open_tab_says_so_and_matches_no_text_to_the_wrong_item(visit, republished):
    page = visit(f"{republished.url}-/explore/")
    expect(ids_in(page)).to_have_text(["pump", "valve"])
    republished.publish("later")
    page.get_by_label("Text").fill("okapi")
    expect(page.locator(".ps-notice:visible")).to_contain_text("published again")
    expect(ids_in(page)).to_have_count(0)
    page.get_by_role("button", name="Reload").click()
    expect(ids_in(page)).to_have_text(["pump"])


@pytest.mark.parametrize("act", [come_back_to, lambda page: page.get_by_label("Text").fill("yak")])
def test_old_verdicts_are_not_shown_without_a_word(visit, republished, act):
    page = visit(f"{republished.url}-/explore/#q=walrus")
    expect(ids_in(page)).to_have_text(["pump"])
    republished.publish("later")
    act(page)
    expect(page.locator(".ps-notice:visible")).to_contain_text("verdicts here may be out of date")


def test_a_stale_index_from_a_cache_is_asked_for_again(visit, republished, team):
    republished.publish("later")
    page = visit(f"{republished.url}-/explore/")
    stale = team.read("earlier/report/-/words.js")
    page.route("**/words.js?*", lambda route: route.fulfill(body=stale), times=1)
    page.get_by_label("Text").fill("walrus")
    expect(ids_in(page)).to_have_text(["valve"])


@pytest.mark.parametrize("name", ["explorer", "versions", "items", "words"])
def test_a_file_that_does_not_load_is_said_and_leaves_no_rows(visit, host, name):
    page = visit("report/-/explore/" if name == "words" else "")
    mend = break_file(page, name)
    if name == "words":
        expect(ids_in(page)).to_have_count(100)
    page.goto(f"{host}/docs/report/-/explore/#q=zeppelin")
    expect(page.locator(".ps-notice:visible")).to_contain_text("did not load")
    expect(ids_in(page)).to_have_count(0)
    mend()
    page.get_by_role("button", name="Try again").click()
    expect(ids_in(page)).to_have_text(["rel:add_child"])
    expect(page.locator(".ps-notice:visible")).to_have_count(0)


@pytest.mark.parametrize("is_instant", [False, True])
def test_back_goes_through_every_view_and_the_skip_link_keeps_it(visit, instant, is_instant):
    page = visit(f"{instant if is_instant else 'report/'}plan/", viewport={"width": 1280, "height": 500})
    count = page.locator(".ps-tools b")
    page.wait_for_load_state("networkidle")
    page.evaluate("window.isSameDocument = true")
    scroll_and_settle(page)
    page.mouse.wheel(0, 40)
    page.locator('article a[href$="#source=plan&state=done"]:visible').first.click()
    expect(count).to_have_text("12 items")
    assert page.evaluate("'isSameDocument' in window") == is_instant
    page.get_by_label("Verdict").select_option("failed")
    page.get_by_label("Text").press_sequentially("qqq")
    expect(count).to_have_text("0 items")
    page.get_by_role("button", name="Clear filters").click()
    for earlier in ("0 items", "1 item", "12 items"):
        page.go_back()
        expect(count).to_have_text(earlier)
    skip_to_content(page)
    expect(page.locator("h1")).to_be_focused()
    scroll_and_settle(page)
    ids_in(page).first.click()
    expect(page.locator(".ps-verdict")).to_be_visible()
    scroll_and_settle(page)
    page.mouse.wheel(0, 40)
    page.go_back()
    expect(count).to_have_text("12 items")
    assert page.url.endswith("#source=plan&state=done")


def test_a_link_to_another_view_is_followed_under_instant_navigation(visit, instant):
    page = visit(f"{instant}-/explore/#verdict=failed")
    page.wait_for_load_state("networkidle")
    search(page, "door")
    page.get_by_role("link", name="in the explorer").click()
    expect(page.get_by_label("Text")).to_have_value("door")
    page.go_back()
    expect(page.get_by_label("Verdict")).to_have_value("failed")


def test_a_phone_shows_titles_and_rows_on_its_first_screen(visit):
    page = visit("report/-/explore/#source=plan&verdict=failed", viewport={"width": 390, "height": 700})
    expect(page.locator("td.ps-of-title").first).to_be_in_viewport(ratio=1)
    expect(page.locator("select:visible")).to_have_count(0)
    page.get_by_role("button", name="Verdict: failed").click()
    expect(page.locator(".ps-tools b")).to_have_text("19 items")
    page.get_by_role("button", name="Filters (1)").click()
    page.get_by_label("State of the task").select_option("done")
    expect(page.locator(".ps-tools b")).to_have_text("12 items")


def test_a_printed_view_names_its_filters(visit):
    page = visit("report/-/explore/#state=done&q=door")
    page.emulate_media(media="print")
    expect(page.locator(".ps-chips > :visible")).to_have_text(["State of the task: done", "Text: door"])


def test_a_filter_joins_the_letter_cases_that_a_count_joins(visit, project, team, host):
    project.write("d.csv", "id,result\na,mäßig\nb,MÄSSIG\nc,gut\n")
    source = {"kind": "validation", "path": "d.csv", "id": "id", "layers": ["result"]}
    project.config({"sources": {"d": source | {"verdicts": {"verified": ["gut"], "partial": ["mäßig"]}}}})
    project.ok("build", "--site-dir", team.path / "cases")
    page = visit(f"{host}/cases/report/d/")
    page.locator(".ps-words").get_by_role("link", name="◐ 2").first.click()
    expect(page.locator(".ps-tools b")).to_have_text("2 items")
