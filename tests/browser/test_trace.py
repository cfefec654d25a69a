import pytest
from playwright.sync_api import expect

from support.browser import HOSTILE, break_file, scroll_and_settle, skip_to_content
from support.trace import req, tagged

pytestmark = pytest.mark.xdist_group("browser")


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


def test_the_trace_matches_text_as_search_does(visit):
    page = visit("report/-/trace/#q=“Sécond-Scan” sw6")
    expect(claims_in(page)).to_have_text(["SYS-3", "SW-6"])


def test_the_trace_keeps_its_view_through_scrolling_the_skip_link_and_back(visit, instant):
    page = visit(f"{instant}-/trace/", viewport={"width": 1280, "height": 500})
    count = page.locator(".ps-trace-tools b")
    page.get_by_label("Only gaps").check()
    page.get_by_label("Find a claim or a test").press_sequentially("SW-6")
    skip_to_content(page)
    scroll_and_settle(page)
    assert page.url.endswith("#gaps=only&q=SW-6")
    for earlier in ("17 of 31 rows, only gaps", "31 rows"):
        page.go_back()
        expect(count).to_have_text(earlier)


@pytest.mark.parametrize("name", ["trace", "trace-rows"])
def test_a_trace_that_does_not_load_says_that_it_is_not_filtered(visit, host, name):
    page = visit("")
    mend = break_file(page, name)
    page.goto(f"{host}/docs/report/-/trace/#gaps=only")
    expect(page.locator(".ps-notice:visible")).to_contain_text("not filtered")
    mend()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".ps-trace-tools b")).to_have_text("17 of 31 rows, only gaps")
