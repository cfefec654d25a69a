import re

from support import broken_links, proof
from support.trace import BENCH, PLATFORMS, req, tagged


def section(traced, url, title):
    heading = traced.page(url).find("h2", string=title)
    return [
        " ".join(entry.get_text(" ").split()) for entry in heading.find_next(["ul", "table"]).select("li, tbody tr")
    ]


def test_pages_say_requirement_and_show_the_way_up_the_tree_below_and_each_environment(traced):
    traced.sources(unit=PLATFORMS, bench=BENCH).bench("MT-1,pass,ok")
    traced.reqs(
        req("root", title="Is safe"),
        req("other"),
        req("mid", "root", "other"),
        req("ok", "mid"),
        req("old", "mid", status="obsolete"),
        req("bad", "mid", environments=["mac"]),
        req("typed", evidence=[proof(kind="runtime-verified", source="gone.py")]),
        req("seen", verification="review"),
    )
    traced.ran(tagged("bad"), on="linux").ran(tagged("bad", "fail"), on="windows")
    traced.ok("record", "seen", "--by", "us", "--note", "Read.")
    traced.ok("build", "--strict")
    traced.ok("generate")
    assert section(traced, "report/reqs/all/bad/", "Parents") == [
        "✗ root Is safe › ✗ mid › bad",
        "✗ other › ✗ mid › bad",
    ]
    assert section(traced, "report/reqs/all/root/", "Children")[1:] == [
        '✗ failed bad "test_bad" failed on windows.',
        "✓ verified ok",
        "– excluded old",
    ]
    assert section(traced, "report/reqs/all/bad/", "Environments") == [
        "linux ✓ passed",
        "mac ○ no result",
        "windows ✗ failed",
    ]
    assert section(traced, "report/unit/tests.test_a/test_bad/", "What rests on it") == [
        "✗ failed bad (under mid ✗ failed )"
    ]
    assert section(traced, "report/bench/all/mt-1/", "What rests on it") == ["✓ verified ok (under mid ✗ failed )"]
    assert section(traced, "report/unit/", "Environments")[1].startswith("windows 0 of 1")
    assert "test_bad✗ failed✓✗" in traced.text("report/unit/tests.test_a/").replace("failed ", "failed")
    texts = [traced.text(name) for name in traced.files("site") if re.match(r"report/(?!go).*html", name)]
    texts += [content.decode() for content in traced.files("docs_src").values()]
    assert [text for text in texts if re.search("task|hermetic|plan", text, re.IGNORECASE)] == []
    assert broken_links(traced.path / "site") == set()


def test_a_page_shows_a_few_levels_and_links_on_however_large_the_tree_is(traced):
    chain = [req("R0"), *[req(f"R{n}", f"R{n - 1}") for n in range(1, 20)]]
    # Each level doubles the paths.
    lattice = [req(f"{side}{n}", *([f"L{n - 1}", f"M{n - 1}"] if n else [])) for n in range(40) for side in "LM"]
    traced.reqs(*chain, *lattice).ran().ok("build")
    assert section(traced, "report/reqs/all/r0/", "Children")[-1] == "1 more below R3"
    assert section(traced, "report/reqs/all/r19/", "Parents")[0].startswith("… › ○ R11 › ○ R12")
    assert len(section(traced, "report/reqs/all/l39/", "Parents")) == 6
    assert "It has more paths than these." in traced.text("report/reqs/all/l39/")
