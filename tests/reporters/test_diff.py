import json
import re

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from support import row, task


def test_worst_news_comes_first(project):
    project.config("site_url: https://pages.example.com/r").plan(task("claim", "open"))
    project.ledger(row("up", "feed"), row("gone"), row("down"), row("broke"), row("same"), row("other"))
    project.write("old.json", project.ok("export").out).plan(task("claim"))
    project.ledger(
        row("up"), row("new"), row("down", "feed"), row("broke", "fail"), row("same"), row("other", "id_drop")
    )
    text = project.ok("diff", "old.json").out
    titles = ["Newly failed", "Weakened", "Removed", "New over-claims", "Improved", "Added", "Other changes"]
    ids = ["broke", "down", "gone", "claim", "up", "new", "other"]
    assert re.findall(r"### (.*) \(1\)\n\n- <code>(\w+)", text) == list(zip(titles, ids, strict=True))
    assert (
        "synthetic payload. That skips the real trigger. ([published page](https://pages.example.com/r/report/ledger/d/down/))"
        in text
    )
    assert "d/new" not in text
    changes = json.loads(
        project.write("new.json", project.ok("export").out).ok("diff", "old.json", "new.json", "--format", "json").out
    )
    assert [change["id"] for change in changes["changes"]] == ids
    assert "No verdict, status, layer or claim changed." in project.ok("diff", "new.json").out


def test_a_huge_hostile_diff_fits_and_is_inert(project):
    project.write("old.json", project.ledger(row("gone")).ok("export").out)
    project.ledger(*(row(f"@team #{n} <img src=x> [a](b) https://a.example 月{'x' * 99}", "fail") for n in range(1500)))
    text = project.ok("diff", "old.json").out
    assert 60_000 < len(text.encode()) < 65_000
    assert "Newly failed (1,500)" in text
    assert "Removed (1)" in text
    page = BeautifulSoup(MarkdownIt().enable("table").render(text), "html.parser")
    assert not page.select("a, img")
    assert not re.search(r"[@#]\w", page.get_text())
