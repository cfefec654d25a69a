import json

from support.trace import PLATFORMS, req, tagged


def test_every_claim_stands_under_each_parent_and_has_its_children_once(traced):
    traced.sources(unit=PLATFORMS)
    traced.reqs(req("leaf", "mid"), req("A"), req("B"), req("mid", "A", "B"), req("X", "Y"), req("Y", "X"), req("bare"))
    traced.ran(tagged("leaf"), tagged("", name="stray"), on="linux").ran(tagged("leaf", "fail"), on="windows").ok(
        "build"
    )
    rows = traced.page("report/-/trace/").select(".ps-trace tbody tr")
    assert [(row["style"][-1], row.a.text) for row in rows] == list(
        zip("012010012", ["A", "mid", "leaf", "B", "mid", "bare", "X", "Y", "X"], strict=True)
    )
    assert [" ".join(cell.text.split()) for cell in rows[2].select("td")] == [
        "✗ failed",
        '✗ test_leaf "test_leaf" failed on windows.',
        "✓",
        "✗",
    ]
    assert "its children are listed above" in rows[4].text
    text = traced.text("report/-/trace/")
    assert "1 in all: bare ○ unverified" in text and "1 in all: stray ✓ verified" in text
    assert traced.findings("untraced-test") == []
    traced.config(json.loads(traced.read("proofsite.yml")) | {"rules": {"untraced-test": "error"}})
    assert [finding["id"] for finding in traced.findings("untraced-test")] == ["stray"]


def test_a_project_with_no_claims_has_none(project):
    project.junit(tagged("R")).ok("build", "--strict")
    assert not project.has("site/report/-/trace")
