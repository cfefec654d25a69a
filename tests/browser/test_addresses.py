import re

import pytest
from playwright.sync_api import expect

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
    expect(visit(f"{start}twice").locator("#ps-go a")).to_have_text(
        [re.compile("verified.*› d"), re.compile("unverified.*› e")]
    )
    expect(visit(f"{start}door_forsed").locator("#ps-go a").first).to_contain_text("door_forced")
