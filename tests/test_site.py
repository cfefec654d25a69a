"""`proofsite build`, and the plugin inside a team's own site."""

import sys

import pytest

from support import broken_links, case, proof, row, task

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


def test_one_ledger_alone_gives_a_whole_site_and_changes_nothing_else(project):
    before = project.ledger(row(level="fail")).files()
    project.ok("build", "--strict")
    assert {name: content for name, content in project.files().items() if not name.startswith("site/")} == before
    assert "0 of 1 id is verified" in project.text("")
    assert broken_links(project.path / "site") == set()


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


def test_flat_addresses(project):
    project.example().ok("build", "--offline")
    assert project.has("site/report/events/door/door_opened.html")
    assert '"url":"report/events/door/door_opened.html"' in project.read("site/report/report.json")
    assert broken_links(project.path / "site") == set()


def test_a_user_overrides_one_block(project):
    override = '{% extends "builtin/pages/item.md" %}{% block footer %}{{ super() }}\nOwner: {{ item.fields.owner }}{% endblock %}'
    project.ledger(row(owner="<i>me</i>")).config("templates: mine").write("mine/pages/item.md", override).ok(
        "generate"
    )
    project.ok("build")
    assert project.text("report/ledger/d/a/").endswith("Data: site_data/live.tsv Owner: <i>me</i>")
    assert "Owner: &#60;i&#62;me" in project.read("docs_src/report/ledger/d/a.md")
    for broken in ("\n{{ nope }}", "\n{% if %}"):
        assert "mine/pages/item.md:2: this template fails" in project.write("mine/pages/item.md", broken).refused(
            "build"
        )


def test_only_the_site_splits_a_large_group(project):
    project.ledger(*(row(f"e{n}") for n in range(1100))).ok("build")
    tables = [project.page(f"report/ledger/d/{part}").table for part in ("", "-/2/", "-/3/")]
    assert [len(table.select("tbody tr")) for table in tables] == [500, 500, 100]
    assert len(project.page("report/ledger/d/e7/").select(".md-nav--primary a")) < 10
    project.ok("generate")
    assert "[e1099]" in project.read("docs_src/report/ledger/d/index.md")


def test_ids_that_differ_by_case_share_a_listing(project):
    urls = [item["url"] for item in project.ledger(row("Meta"), row("meta")).items().values()]
    project.ok("build")
    assert [
        f"report/ledger/d/{link['href'][3:]}" for link in project.page("report/ledger/d/meta/").select(".ps-page li a")
    ] == urls


@pytest.mark.parametrize(("host", "blob"), [("github.com", "/blob/HEAD"), ("gitlab.example.com", "/-/blob/HEAD")])
def test_links_into_the_repository(project, host, blob):
    sources = ["docs/x.md:2038", "src/a.py:run", "Vendor /v1/judge", "../outside.py"]
    project.plan(task("t", "done", *(proof(source=source) for source in sources))).config(
        f"repo_url: https://{host}/o/r/"
    ).ok("build")
    links = [link["href"] for link in project.page("report/plan/s1/t/").select('.ps-page a[href^="https"]')]
    paths = ["docs/x.md?plain=1#L2038", "src/a.py", "site_data/plan.json"]
    assert links == [f"https://{host}/o/r{blob}/{path}" for path in paths]


def test_badges(project):
    project.ledger(row("a"), row("b", "fail", domain="<e>")).ok("build")
    assert "ledger: 1 of 2 verified, 1 failed" in project.read("site/report/-/badges/sources/ledger.svg")
    assert "d: 1 of 1 verified" in project.read("site/report/-/badges/groups/ledger/d.svg")
    assert not any(b"<e>" in content for content in project.files("site/report/-/badges").values())


def test_hidden_fields_are_in_no_published_file(project):
    project.ledger(
        row("a", owner="SECRET1", notes="fine token=SECRET2"),
        row("a", "pipeline", owner="SECRET3", notes="shared=SECRET4", pipeline="SECRET5"),
    )
    evidence = {"kind": "hermetic-green", "source": "SECRET6.py", "note": "SECRET7", "owner": "SECRET8"}
    project.plan(task("t", "done", evidence, test_names=["SECRET9.py"]), economics={"owner": "SECRET10", "cost": "low"})
    project.junit('<testcase name="x"><failure message="SECRET11"/></testcase>', case())
    project.write("site_data/v.json", [{"sceneId": "s", "sceneName": "SECRET12", "checks": [{"Owner": "SECRET13"}]}])
    hidden = "owner, token, shared, pipeline, source, note, test_names, message, sceneName"
    project.config(f"hide_fields: [{hidden}]\nrules: {{evidence-missing: warning}}")
    project.ok("generate")
    project.ok("build")
    outputs = (
        project.files("site")
        | project.files("docs_src")
        | {"csv": project.ok("export", "--format", "csv").out.encode()}
    )
    assert [name for name, content in outputs.items() if b"SECRET" in content] == []
    assert "economics.cost low" in project.text("report/plan/s1/").replace("costlow", "cost low")
    assert project.verdicts()["a"] == "partial"
    assert {"pipeline-without-witness", "evidence-missing", "gate-not-run"} <= project.rule_counts().keys()


@pytest.mark.parametrize(("name", "message"), [("ownr", 'did you mean "owner"?'), ("domain", "cannot be hidden")])
def test_a_field_that_would_stay_visible_is_refused(project, name, message):
    assert message in project.ledger(row(owner="x")).config(f"hide_fields: {name}").refused("build")


def test_a_name_that_hides_nothing_gets_a_warning(project, caplog):
    project.ledger(row(owner="x")).config("hide_fields: tester").ok("export")
    assert 'no field is named "tester"' in caplog.text


def test_a_template_in_the_wrong_folder_is_refused(project):
    project.ledger(row()).config("templates: mine").write("mine/item.md", "")
    assert "move it to mine/pages/item.md" in project.refused("generate")


def test_an_unpublished_page_is_not_listed_as_a_mention(team):
    team.write("docs/private.md", "# SECRET\n\n`a`").write("docs/guide.md", "# Guide\n\n`a`")
    team.write("mkdocs.yml", TEAM_SITE + "exclude_docs: private.md").ok("build", "--strict")
    assert "Mentioned in Guide Data" in team.text("report/ledger/d/a/")


def test_the_stamp_is_there_under_another_theme(project):
    project.ledger(row()).write("mkdocs.yml", "site_name: x").ok("build")
    assert len(project.page("report/ledger/d/a/").select(".ps-stamp")) == 1
