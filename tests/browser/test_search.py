import re

import pytest
from playwright.sync_api import expect

from proofsite.model import addresses
from support import Folder, case, row, task
from support.browser import HOSTILE, break_file, come_back_to, finish_typing, search

pytestmark = pytest.mark.xdist_group("browser")


@pytest.mark.parametrize("width", [1280, 375])
@pytest.mark.parametrize(
    ("typed", "name", "verdict"),
    [("1.f2", "1.F2", "failed"), ("REL:add_child", "rel:add_child", "verified"), ("bulk2", "bulk2", "unverified")],
)
def test_an_id_is_the_first_hit_and_enter_opens_it(visit, width, typed, name, verdict):
    page = visit("", viewport={"width": width, "height": 800})
    assert not [
        url
        for url in page.evaluate("performance.getEntriesByType('resource').map(e => e.name)")
        if re.search("items|words|search", url)
    ]
    expect(search(page, typed).first).to_contain_text(re.compile(f"^{name} . {verdict}"))
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(name)


@pytest.mark.parametrize(
    ("typed", "hit"),
    [
        ("add_ch", "rel:add_child"),
        ("keypad wrong", "2.F2"),
        ("zeppelin", "rel:add_child"),
        ("wheel", "Calibration"),
        ("onerror", HOSTILE),
    ],
)
def test_parts_titles_notes_and_docs_are_found(visit, typed, hit):
    page = visit("report/plan/s1/")
    hits = search(page, typed)
    expect(hits.first).to_contain_text(hit)
    page.keyboard.press("ArrowDown")
    expect(hits.first).to_be_focused()
    page.keyboard.press("Escape")
    expect(hits.first).to_be_hidden()


def test_search_reads_an_index_that_is_in_parts(visit, tmp_path_factory, team, monkeypatch):
    monkeypatch.setattr(addresses, "LARGEST_FILE", 300)
    project = Folder(tmp_path_factory.mktemp("parts")).ledger(
        row("a", notes='a "wörd" 😀 ' * 30), row("b", notes="yak")
    )
    project.ok("build", "--site-dir", team.path / "parts")
    assert team.has("parts/report/-/words.3.js")
    expect(search(visit("../parts/report/"), "yak")).to_contain_text(["b"])


@pytest.fixture(scope="module")
def texts(team, tmp_path_factory):
    """The address of a site whose ids and texts are hard to match."""
    titles = {
        "14.F1": "Café “Zoë” doesn’t open",
        "14F1": "Call `open_door()` **twice**",
        "14-f1": "Große Straße in Łódź",
        "14.F10": "扉が開かないこと",
        "1.12": "ＦＵＬＬ width, C++ and the ﬁrst 문서",
        "11.2": "Οδός for a test",
        "résumé": "",
        "resume": "",
    }
    tasks = [task(id, title=title) for id, title in titles.items()]
    tasks.append(task("long", notes=f"{'Ünrelated wörds 😀. ' * 40}The Señor narwhal sleeps. {'More. ' * 40}"))
    project = Folder(tmp_path_factory.mktemp("texts")).plan(*tasks)
    project.write("docs_src/index.md", "# Guide\n\n" + "".join(f"## Step {n}\n\nNaïve gnu.\n\n" for n in range(9)))
    project.ok("build", "--site-dir", team.path / "texts")
    return "../texts/report/"


def names_found(page, typed):
    page.get_by_label("Search").fill(typed)
    return finish_typing(page).locator("> b").all_inner_texts()


def test_case_accents_quotes_and_separators_make_no_difference(visit, texts):
    wanted = {
        "cafe zoe": ["14.F1"],
        '"Zoë" doesn\'t': ["14.F1"],
        "cafe\N{COMBINING ACUTE ACCENT} doesnt": ["14.F1"],
        "call open_door() twice": ["14F1"],
        "`opendoor`": ["14F1"],
        "GROSSE strasse lodz": ["14-f1"],
        "straße-in": ["14-f1"],
        "開かない": ["14.F10"],
        "開がない": [],
        "full first 문서": ["1.12"],
        "c++": ["1.12"],
        "ΟΔΟΣ": ["11.2"],
        "()": ["14F1"],
        # No word is made of the ends of two.
        "orate": [],
        "(a+)+[": [],
    }
    page, explorer = visit(texts), visit(f"{texts}-/explore/")
    assert {typed: names_found(page, typed) for typed in wanted} == wanted
    for typed, names in wanted.items():
        explorer.get_by_label("Text").fill(typed)
        expect(explorer.locator(".ps-rows tbody a"), typed).to_have_text(names)


def test_of_ids_that_are_nearly_the_same_the_exact_one_comes_first(visit, texts):
    wanted = {
        "14F1": ["14F1", "14.F1", "14-f1", "14.F10"],
        "14.f1": ["14.F1", "14F1", "14-f1", "14.F10"],
        "14-F1": ["14-f1", "14.F1", "14F1", "14.F10"],
        "1.12": ["1.12"],
        "112": ["1.12", "11.2"],
        "Résumé": ["résumé", "resume"],
        "RESUME": ["resume", "résumé"],
    }
    page = visit(texts)
    assert {typed: names_found(page, typed) for typed in wanted} == wanted


def test_a_hit_shows_the_text_around_its_match(visit, texts):
    page = visit(texts)
    hit = search(page, "senor narwhal").filter(has_text="long")
    expect(hit.locator("mark")).to_have_text("Señor narwhal")
    expect(hit.locator(".ps-snippet")).to_have_text(re.compile(r"^….{10,45}Señor narwhal sleeps.{50,130}…$"))
    assert names_found(page, "naive") == [f"Guide › Step {n}" for n in range(9)]
    expect(page.locator("#ps-hits mark").first).to_have_text("Naïve")


def test_every_hit_can_be_reached(visit):
    page = visit("")
    search(page, "bulk")
    hits = finish_typing(page)
    expect(hits).to_have_count(30)
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(hits.nth(30)).to_be_focused()
    while (more := page.get_by_role("button", name="Show more")).is_visible():
        more.click()
    expect(hits).to_have_count(231)
    page.get_by_role("link", name="List 230 items in the explorer").click()
    expect(page.locator(".ps-tools b")).to_contain_text("230 items")


def test_typing_goes_on_after_an_arrow_key(visit):
    page = visit("")
    hits = search(page, "door")
    for key in ("_", "x", "Backspace", "/", "Backspace", "f", "Space"):
        expect(page.locator(".ps-found")).not_to_contain_text("…")
        page.keyboard.press("ArrowDown")
        page.keyboard.press(key)
    expect(page.get_by_label("Search")).to_have_value("door_f ")
    expect(hits.first).to_contain_text("door_forced")


@pytest.mark.parametrize(("name", "body"), [("versions", None), ("items", ""), ("words", None), ("docs", None)])
def test_an_index_that_does_not_load_is_said_and_can_be_tried_again(visit, name, body):
    page = visit("")
    mend = break_file(page, name, body)
    hits = search(page, "zeppelin")
    expect(page.locator(".ps-notice:visible")).to_contain_text("did not load")
    expect(page.locator(".ps-found")).not_to_contain_text(re.compile("Nothing found|…"))
    mend()
    page.get_by_role("button", name="Try again").click()
    expect(hits).to_contain_text(["rel:add_child"])
    expect(page.locator(".ps-notice:visible")).to_have_count(0)


def test_search_in_an_open_tab_follows_a_new_publish(visit, republished):
    page = visit(republished.url)
    expect(search(page, "walrus")).to_contain_text(["pump ✓ verified"])
    page.keyboard.press("Escape")
    republished.publish("later")
    expect(search(page, "pump")).to_contain_text(["pump ✗ failed"])
    assert names_found(page, "walrus") == ["valve"]
    republished.publish("earlier")
    come_back_to(page)
    expect(page.locator("#ps-hits b")).to_have_text(["pump"])


def test_a_carried_verdict_says_that_it_is_from_an_earlier_run(visit, team, tmp_path_factory):
    project = Folder(tmp_path_factory.mktemp("carried")).ledger(row("a")).junit(case(name="test_slow"))
    slow = {"kind": "tests", "path": "site_data/junit.xml", "optional": True}
    project.config({"sources": {"events": {"kind": "ledger", "path": "site_data/live.tsv"}, "slow": slow}}).ok("build")
    (project.path / "site_data/junit.xml").unlink()
    project.ok("build", "--previous", "site", "--site-dir", team.path / "carried")
    page = visit("../carried/report/-/explore/#source=slow")
    expect(page.locator("td.ps-of-verdict")).to_have_text("✓ verified in its last run")
    expect(search(page, "test_slow")).to_contain_text(["✓ verified in its last run"])


def test_a_publish_between_two_indexes_does_not_mix_them(visit, republished):
    page = visit(republished.url)
    page.route("**/words.js?*", lambda route: (republished.publish("later"), route.continue_()), times=1)
    assert names_found(page, "walrus") == ["valve"]
