import sys

import pytest

from support import broken_links, row

MKDOCS = (sys.executable, "-m", "mkdocs", "build", "--strict")
TEAM_SITE = """
site_name: Team handbook
site_url: https://pages.example.com/team/
repo_url: https://github.com/example/team
theme: {name: material, palette: {primary: teal}, features: [navigation.tabs, navigation.footer]}
plugins: [search, proofsite]
markdown_extensions: [attr_list, pymdownx.snippets, pymdownx.emoji]
validation: {anchors: warn}
nav:
  - index.md
  - Quality: [{Proof: report/index.md}, guide.md]
  - report/ledger/d/index.md
"""


@pytest.fixture
def team(project):
    project.ledger(row("a"), row("<b>&")).write("mkdocs.yml", TEAM_SITE).write("docs/guide.md", "# Guide\n")
    return project.write(
        "docs/index.md", "# Home\n\n[a](report/ledger/d/a.md#details) [all](report/-/explore/index.md#q=a)\n"
    )


def test_plain_mkdocs_builds_the_report_into_a_teams_site(team):
    done = team.spawn(*MKDOCS)
    assert done.returncode == 0, done.stderr
    page = team.page("report/ledger/d/a/")
    assert page.title.text == "a - Team handbook"
    assert page.body["data-md-color-primary"] == "teal"
    assert page.select_one("[rel=canonical]")["href"] == "https://pages.example.com/team/report/ledger/d/a/"
    assert page.select_one(".md-tabs__item--active").text.strip() == "Quality"
    assert [link["href"] for link in page.select(".md-skip, .md-sidebar--secondary a")] == ["#top", "#details"]
    assert page.select("#top, #details") == page.select("h1, h2")
    nav = " ".join(page.select_one(".md-sidebar--primary").text.split())
    assert "Proof Overview ledger Explorer Findings Changes Guide d" in nav
    sitemap = team.read("site/sitemap.xml")
    assert "<loc>https://pages.example.com/team/report/ledger/d/a/</loc>" in sitemap
    assert not any(b"PROOFSITE-" in content or b"proofsite-frame" in content for content in team.files("site").values())
    assert "report/" not in team.read("site/search/search_index.json")
    assert broken_links(team.path / "site") == set()


def test_both_ways_of_building_give_the_same_site(team, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1800000000")
    team.ok("generate")
    team.ledger(row("a", "fail"))
    team.spawn(*MKDOCS, "--site-dir", "plain", check=True)
    team.ok("build")
    assert team.files("site") == team.files("plain")
    assert "✗ failed" in team.text("report/ledger/d/a/")


@pytest.mark.parametrize("link", ["report/ledger/d/nope.md", "report/ledger/d/a.md#nope"])
def test_a_broken_link_to_an_id_fails_a_strict_build(team, link):
    team.write("docs/guide.md", f"[x]({link})")
    assert "nope" in team.refused("build", "--strict")
    assert not team.has("site")


def test_bad_data_stops_plain_mkdocs_before_it_clears_the_site(team):
    team.spawn(*MKDOCS, check=True)
    before = team.ledger(row(level="nope")).files("site")
    done = team.spawn(*MKDOCS)
    assert (done.returncode, "live.tsv:2" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert team.files("site") == before


def test_an_unpublished_page_is_not_listed_as_a_mention(team):
    team.write("docs/private.md", "# SECRET\n\n`a`").write("docs/guide.md", "# Guide\n\n`a`")
    team.write("mkdocs.yml", TEAM_SITE + "exclude_docs: private.md").ok("build", "--strict")
    text = team.text("report/ledger/d/a/")
    assert "Mentioned in Guide" in text
    assert "SECRET" not in text


def test_a_dirty_build_leaves_no_earlier_verdict(team):
    count = "# Count\n\n<!-- proofsite: count ledger verified -->0<!-- /proofsite --> proven\n"
    team.write("docs/guide.md", count).write("docs/dropped.md", count).ledger(row("a"), row("b")).ok("build")
    team.ledger(row("a", "fail")).write("site/api/index.html", "From another tool")
    (team.path / "docs/dropped.md").unlink()
    team.spawn(sys.executable, "-m", "mkdocs", "build", "--dirty", check=True)
    assert "0 proven" in team.text("guide/")
    assert [team.has(f"site/{url}index.html") for url in ("report/ledger/d/b/", "dropped/", "api/")] == [False, False, True]  # fmt: skip


def test_data_that_a_hook_makes_is_read_in_the_same_build(team):
    hook = "import shutil\n\ndef on_pre_build(config):\n    shutil.copy('new.tsv', 'site_data/live.tsv')\n"
    team.ledger(row("a", "fail"), name="new.tsv").write("fetch.py", hook)
    team.write("mkdocs.yml", TEAM_SITE + "hooks: [fetch.py]").ok("build")
    assert "✗ failed" in team.text("report/ledger/d/a/")
