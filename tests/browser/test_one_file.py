"""The one-file report in real Chromium, on screen and on paper."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from support import Folder
from support.one_file import AWKWARD_IDS, awkward, html_of
from support.trace import Traced

pytestmark = pytest.mark.xdist_group("browser")

# What A4 leaves between the margins, in CSS pixels. Letter is wider.
PAPER = 680
# Whatever reaches past the window, or past its own cell.
STICKING_OUT = """() => [...document.querySelectorAll('body, body *')]
  .filter((each) => each.getBoundingClientRect().right > innerWidth + 1 || each.scrollWidth > each.clientWidth + 1)
  .filter((each) => !each.matches('.ps-unseen') && !(matchMedia('screen').matches && each.closest('.ps-wide')))
  .map((each) => each.outerHTML.slice(0, 120))"""


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("one_file"))
    folder.write("example.html", html_of(Folder(folder.path / "example").example(), release="1.0"))
    folder.write("awkward.html", html_of(awkward(Traced(folder.path / "awkward"))))
    return folder.path


@pytest.fixture
def page(browser):
    page = browser.new_page()
    yield page
    page.close()


@pytest.mark.parametrize("name", ["example", "awkward"])
@pytest.mark.parametrize(("media", "width"), [("screen", 390), ("print", PAPER)])
def test_it_loads_nothing_else_and_nothing_is_cut_off(page, files, name, media, width):
    requests, address = [], (files / f"{name}.html").as_uri()
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(media=media)
    page.goto(address)
    assert page.evaluate(STICKING_OUT) == []
    assert requests == [address]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_is_accessible(page, files, scheme):
    page.emulate_media(color_scheme=scheme)
    page.goto((files / "example.html").as_uri())
    violations = Axe().run(page).response["violations"]
    assert [
        (each["id"], each["nodes"][0]["html"]) for each in violations if each["impact"] in ("serious", "critical")
    ] == []


def test_an_id_that_is_typed_after_the_hash_is_found(page, files):
    page.goto((files / "awkward.html").as_uri())
    for id in AWKWARD_IDS:
        # As in any address, these two must be encoded by whoever types them.
        page.evaluate("(id) => { location.hash = id }", id.replace("%", "%25").replace(":~:", ":%7E:"))
        target = page.locator(":target")
        expect(target).to_be_in_viewport()
        expect(target).to_have_text(re.compile("^Several items have this id") if id == "top" else id)


def test_it_prints_with_its_links(page, files):
    page.goto((files / "example.html").as_uri())
    pdf = page.pdf(format="A4")
    assert 10 < len(re.findall(rb"/Type /Page\b", pdf)) < 25
    assert b"/Dest /SW-1" in pdf
