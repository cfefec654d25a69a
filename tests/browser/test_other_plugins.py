"""Sites that other plugins have had a hand in, as their readers get them."""

import shutil

import pytest
from playwright.sync_api import expect

from support.browser import search
from support.plugins import ID_PAGE, Team, languages
from support.stamps import expect_warning_image, unreported

pytestmark = pytest.mark.xdist_group("browser")

# Does to a page what Backstage's reader does. Its sanitizer is DOMPurify, which drops `noscript` with its content.
# No script and no style sheet but Material's is kept, an SVG is fetched into its `img`, and a shadow root gets the rest.
SHOW_AS_TECHDOCS = """async (url) => {
  const page = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
  page.querySelectorAll("script, noscript, style, meta, .md-header").forEach((node) => node.remove());
  for (const link of page.querySelectorAll("link")) {
    const href = link.getAttribute("href");
    if (/main\\.[0-9a-f]{8}\\.min\\.css$/.test(href)) link.href = new URL(href, url);
    else link.remove();
  }
  for (const image of page.querySelectorAll("img[src$='.svg']")) {
    const response = await fetch(new URL(image.getAttribute("src"), url));
    image.src = `data:image/svg+xml;base64,${btoa(await response.text())}`;
  }
  const reader = document.createElement("div");
  reader.attachShadow({ mode: "open" }).append(page.documentElement);
  document.body.replaceChildren(reader);
}"""


def test_the_warning_shows_on_every_page_under_techdocs(visit, host, team, tmp_path):
    built = Team(tmp_path / "team").start().build_for_techdocs()
    unreported(built.path / "site", team.path / "techdocs")
    team.write("techdocs/reader.html", "<!doctype html><meta name=viewport content='width=device-width'><body>")
    page = visit("../techdocs/reader.html", viewport={"width": 390, "height": 800})
    urls = [name for name in built.files("site") if name.endswith("index.html")]
    assert f"{ID_PAGE}index.html" in urls
    for url in urls:
        page.evaluate(SHOW_AS_TECHDOCS, f"{host}/techdocs/{url}")
        expect_warning_image(page)


def test_a_reader_of_another_language_can_search_and_reach_the_report(visit, team, tmp_path):
    built = Team(tmp_path / "team").start().write("docs/guide.fr.md", "# Conseils\n\nUne baguette pour `a`.\n")
    shutil.copytree(built.build(languages("suffix")).path / "site", team.path / "team")
    page = visit("../team/fr/")
    expect(page.locator(".ps-stamp")).to_contain_text("UTC")
    search(page, "baguette").first.click()
    page.locator("article").get_by_role("link", name="a", exact=True).click()
    expect(page.locator(".ps-verdict")).to_contain_text("failed")
