"""What pages say of an item agrees with its data, and with the verdict above it."""

import pytest
from playwright.sync_api import expect

from support import Folder, case, proof, row, task
from support.scenes import EARLY

pytestmark = pytest.mark.xdist_group("browser")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = Folder(tmp_path_factory.mktemp("sentences"))
    project.ledger(
        row("fired", pipeline="bus", domain="other"),
        row("rides", "pipeline", pipeline="bus", notes="shared=bus"),
        row("broken", pipeline="rail", inject="fail"),
        row("alone", "pipeline", pipeline="rail", notes="shared=rail"),
    )
    project.plan(
        task("red", "done", proof(), test_names=["test_a.py"], tier="Gold"),
        task("waits", "open", dependencies=["first"], tier="gold"),
        task("first", "open", text="Drill *two* holes."),
    )
    lines = "&#10;".join(f"line {number}" for number in range(1, 9))
    project.junit(case(child=f'failure message="{lines}"'))
    project.write("site_data/scenes.json", [{"id": "s1", **EARLY}]).ok("build", "--offline")
    return (project.path / "site" / "report").as_uri()


def test_a_shared_pipeline_names_its_witness_or_says_that_it_has_none(visit, site):
    page = visit(f"{site}/ledger/d/alone.html")
    box = page.locator(".ps-verdict")
    expect(box).to_contain_text("Witness: None. No verified id went through that pipeline")
    expect(box).not_to_contain_text("proven")
    page.goto(f"{site}/ledger/d/rides.html")
    box.get_by_role("link", name="fired").click()
    expect(box).to_contain_text("✓ verified")


def test_a_failed_id_is_no_witness(visit, site):
    rows = visit(f"{site}/ledger/d/index.html").locator("table", has_text="Witnesses").locator("tbody tr")
    expect(rows.nth(0).locator("td")).to_have_text(["bus", "In another domain: fired ✓ verified", "", "1"])
    expect(rows.nth(1).locator("td")).to_have_text(["rail", "None", "broken ✗ failed", "1"])


def test_the_legend_gives_a_mock_no_more_than_partial(visit, site):
    legend = visit(f"{site}/validation/index.html").locator("table", has_text="Gives at best")
    expect(legend.locator("tr", has_text="mock-runtime-pass")).to_contain_text("◐ partial")
    expect(legend.locator("tr", has_text="✓ verified")).to_contain_text("executed-pass")


def test_a_subsystem_shows_this_runs_failure_before_the_proof_that_it_outweighs(visit, site):
    page = visit(f"{site}/plan/s1/index.html")
    entries = page.locator(".ps-task.ps-failed li")
    expect(entries).to_contain_text(["test_a.py: ✗ 1 failed · in this run", "(outweighed by the failure)"])
    entries.get_by_role("link", name="test_one").click()
    expect(page.locator("td", has_text="line 1")).to_contain_text("line 5 …")


def test_next_passes_over_a_blocked_task(visit, site):
    page = visit(f"{site}/plan/s1/index.html")
    page.locator("p", has_text="Next:").get_by_role("link").click()
    expect(page.locator("h1")).to_contain_text("first")
    expect(page.locator("article p em")).to_have_text("two")
    page.goto(f"{site}/plan/s1/waits.html")
    expect(page.locator(".ps-verdict")).to_contain_text('Blocked: It needs "first", which is not done.')


@pytest.mark.parametrize(("tier", "ids"), [("Gold", ["red", "waits"]), ("No tier", ["first"])])
def test_tiers_add_up_and_open_the_tasks_that_they_count(visit, site, tier, ids):
    page = visit(f"{site}/plan/index.html")
    rows = page.locator("table", has_text="No tier").locator("tbody tr")
    expect(rows.locator("td:first-child")).to_have_text(["Gold", "No tier"])
    rows.filter(has_text=tier).get_by_role("link", name=str(len(ids)), exact=True).last.click()
    page.wait_for_url("**/explore/**")
    expect(page.locator("article tbody tr")).to_have_count(len(ids))
    expect(page.locator("article tbody tr")).to_contain_text(ids)


def test_a_page_explains_its_own_words(visit, site):
    page = visit(f"{site}/ledger/d/broken.html")
    expect(page.locator("article")).to_contain_text("Camera: whether it is a goal to fire the id for real.")
    page.goto(f"{site}/plan/s1/red.html")
    expect(page.locator("article")).to_contain_text("hermetic-green: someone wrote down that a self-contained test")
