"""The site in real Chromium. It is served under a sub-path, as internal pages are."""

import re
import shutil
from datetime import UTC, datetime

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from proofsite.history.loading import load_published
from proofsite.model import addresses
from proofsite.model.published import PublishedRun
from proofsite.site.status import mark_unreported
from support import Folder, row, served
from support.trace import req, tagged

pytestmark = pytest.mark.xdist_group("browser")

HOSTILE = "=<img src=x onerror=alert(1)>"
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
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def team(tmp_path_factory):
    team = Folder(tmp_path_factory.mktemp("team")).example()
    rows = [
        row("rel:add_child", notes="seen by the zeppelin"),
        row("twice"),
        row("twice", "none", domain="e"),
        row(HOSTILE),
    ]
    rows += [row("Same"), row("same"), *(row(f"bulk{n}", "none", domain="bulk") for n in range(230))]
    team.ledger(*rows, row("dropped"), row("before"), name="site_data/events/more.tsv")
    team.write("docs_src/index.md", "# Handbook\n\n## Calibration\n\nTurn the wheel until 1.F2 holds.\n").ok("init")
    team.write(
        "mkdocs.yml",
        team.read("mkdocs.yml").replace("  font: false\n", "") + "repo_url: https://github.com/example/team\n",
    )
    team.commit()
    team.ok("build", "--site-dir", "first")
    team.config(team.read("proofsite.yml") + "renamed: [{source: events, from: before, to: after}]\n")
    team.ledger(*rows, row("after"), name="site_data/events/more.tsv").commit()
    team.ok("build", "--previous", "first", "--offline", "--site-dir", "offline")
    team.ok("build", "--previous", "first", "--site-dir", "unnamed")
    team.write("mkdocs.yml", team.read("mkdocs.yml") + "site_url: https://pages.example.com/docs/\n")
    team.ok("build", "--previous", "first", "--site-dir", "docs")
    return team


@pytest.fixture(scope="module")
def host(team):
    with served(team.path) as url:
        yield url


@pytest.fixture
def visit(browser, host):
    """Opens a page. Any script error, or request to another host, fails the test."""
    contexts, faults = [], []

    def visit(url, **options):
        contexts.append(context := browser.new_context(**options))
        context.route(
            lambda url: not url.startswith((host, "file:")),
            lambda route: (faults.append(route.request.url), route.abort()),
        )
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(url if ":/" in url else f"{host}/docs/{url}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def search(page, text):
    page.keyboard.press("/")
    page.keyboard.type(text)
    return page.locator("#ps-hits a")


def test_from_the_overview_to_a_domain_to_an_id_and_back(visit):
    page = visit("report/")
    for name in ("events", "parcel", "parcel_expired"):
        page.locator("article").get_by_role("link", name=name, exact=True).first.click()
    expect(page.locator(".ps-verdict")).to_contain_text("◐ partial")
    expect(page.locator(".ps-ladder [aria-current]")).to_have_text("Synthetic feed")
    expect(page.locator(".ps-stamp")).to_contain_text(
        re.compile(r"From commit \w{7} with local changes, 20.* UTC \((just now|.* ago)\)")
    )
    page.get_by_label("Breadcrumbs").get_by_text("parcel").click()
    expect(page.locator("h1")).to_have_text("parcel")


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
    expect(visit(f"{start}twice").locator("#ps-go a")).to_have_text(
        [re.compile("verified.*› d"), re.compile("unverified.*› e")]
    )
    expect(visit(f"{start}door_forsed").locator("#ps-go a").first).to_contain_text("door_forced")


def test_copy_link(visit):
    page = visit("report/plan/s1/1.f1/#gate", permissions=["clipboard-read", "clipboard-write"])
    url = page.url.removesuffix("#gate")
    for button, text in (("Copy link", url), ("Copy as Markdown", f"[1.F1]({url})")):
        page.get_by_role("button", name=button).press("Enter")
        page.wait_for_function("text => navigator.clipboard.readText().then(copied => copied === text)", arg=text)
    expect(page.locator(".ps-copy")).to_contain_text("Copied.")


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
        visit("report/-/explore/", java_script_enabled=False).locator("article").get_by_role("link", name="events")
    ).to_be_visible()


def test_a_run_that_could_not_be_reported_shows_on_old_pages(visit, team):
    folder = shutil.copytree(team.path / "docs", team.path / "crashed")
    mark_unreported(folder, load_published(str(folder), folder), PublishedRun(datetime.now(UTC), "abcdef123"), None)
    expect(visit("../crashed/report/plan/s1/1.f1/").locator(".ps-unreported")).to_contain_text(
        "Commit abcdef1 could not be reported"
    )


def test_a_page_from_a_cache_says_that_it_is_old_and_shows_no_stamp(visit, tmp_path_factory, team):
    project = Folder(tmp_path_factory.mktemp("cached")).ledger(row("a"), row("b"))
    project.write("docs_src/index.md", "Now <!-- proofsite: count ledger verified -->2<!-- /proofsite -->.").commit()
    project.ok("build")
    newest = project.ledger(row("a", "fail"), row("b")).commit()
    project.ok("build", "--previous", "site", "--site-dir", team.path / "newer")
    for address, is_old in (("report/ledger/d/a/", True), ("", True), ("report/", True), ("report/ledger/d/b/", False)):
        page = visit(f"../newer/{address}")
        expect(page.locator(".ps-stamp")).to_contain_text(newest[:7])
        copy = project.read(f"site/{address}index.html")
        page.route(page.url, lambda route, _, copy=copy: route.fulfill(body=copy, content_type="text/html"), times=1)
        page.reload()
        if is_old:
            expect(page.locator(".ps-stamp")).to_have_text(re.compile("^✗ This is an old copy[^0-9]*$"))
            page.get_by_role("button", name="Reload").click()
        expect(page.locator(".ps-stamp")).to_contain_text(newest[:7])


def test_search_reads_an_index_that_is_in_parts(visit, tmp_path_factory, team, monkeypatch):
    monkeypatch.setattr(addresses, "LARGEST_FILE", 300)
    project = Folder(tmp_path_factory.mktemp("parts")).ledger(
        row("a", notes='a "wörd" 😀 ' * 30), row("b", notes="yak")
    )
    project.ok("build", "--site-dir", team.path / "parts")
    assert team.has("parts/report/-/words.3.js")
    expect(search(visit("../parts/report/"), "yak")).to_contain_text(["b"])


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


def claims_in(page):
    return page.locator(".ps-trace tbody th > a:first-of-type")


def test_the_trace_folds_and_narrows_to_gaps(visit):
    page = visit("report/-/trace/")
    expect(page.get_by_role("status")).to_have_text("31 rows")
    fold = page.get_by_role("button", name="Children of SYS-1")
    fold.press("Enter")
    expect(fold).to_be_focused()
    expect(fold).to_have_attribute("aria-expanded", "false")
    assert claims_in(page).all_inner_texts()[:3] == ["SYS-1", "SYS-2", "SW-3"]
    page.get_by_label("Only gaps").check()
    assert claims_in(page).all_inner_texts()[:6] == ["SYS-2", "SW-3", "SYS-3", "SW-6", "SYS-4", "SW-8"]
    page.get_by_label("Find a claim or a test").fill("second_scan SW-6")
    page.reload()
    expect(claims_in(page)).to_have_text(["SYS-3", "SW-6"])
    claims_in(page).last.click()
    expect(page.locator(".ps-verdict")).to_contain_text("It needs a pass on x86")


def test_a_large_trace_shows_a_batch_and_prints_all_that_is_unfolded(visit, traced):
    traced.reqs(req("top", title=HOSTILE), *[req(f"R-{n}", "top") for n in range(700)])
    traced.ran(tagged("R-1", name="&lt;img src=x onerror=alert(1)&gt;")).ok("build", "--offline")
    url = (traced.path / "site/report/-/trace/index.html").as_uri()
    page = visit(url)
    expect(claims_in(page)).to_have_text(["top"])
    page.get_by_text("Unfold all").click()
    expect(page.get_by_role("status")).to_have_text("300 of 701 rows")
    page.get_by_text("Show more").click()
    expect(claims_in(page)).to_have_count(600)
    page.evaluate(
        "addEventListener('beforeprint', () => (window.printed = document.querySelectorAll('.ps-trace tbody tr').length))"
    )
    page.pdf()
    assert (page.evaluate("printed"), page.locator("article img").count()) == (701, 0)
    plain = visit(url, java_script_enabled=False)
    assert (claims_in(plain).count(), "The other 401 rows need JavaScript" in plain.inner_text("article")) == (
        300,
        True,
    )


def test_an_environments_count_opens_the_explorer_on_it(visit):
    page = visit("report/tests/")
    page.get_by_role("row").filter(has_text="arm").get_by_role("link", name="1 failed").click()
    expect(page.locator(".ps-rows tbody a")).to_have_text(["test_forced_door_raises_alarm"])
    expect(page.locator(".ps-where")).to_have_text("✗ arm✓ x86")
    page.get_by_label("Environment").select_option("x86")
    expect(page.get_by_role("status")).to_have_text("11 items")
