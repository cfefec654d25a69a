import re

import pytest
from playwright.sync_api import expect

from proofsite.model import addresses
from support import Folder, row
from support.browser import HOSTILE, search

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
