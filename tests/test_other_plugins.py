"""The real plugins that teams use beside ours. `Team.build` checks what must hold with each."""

import json
import os
import sys
from pathlib import Path

import pytest

from support.plugins import DATA, ID_PAGE, NAV, SITE_URL, Team, languages

BOTH_COMMANDS = pytest.mark.parametrize("command", ["mkdocs", "proofsite"])
REPORT = "Overview ledger Explorer Findings Changes"


@pytest.fixture
def team(tmp_path):
    return Team(tmp_path / "team").start()


def links(team, url):
    return [link["href"] for link in team.page(url).select("article p:not(.ps-stamp) a")]


@BOTH_COMMANDS
def test_every_language_leads_to_the_one_report(team, command):
    team.write("docs/guide.fr.md", "# Conseils\n\nUne baguette, `a`, [tout](report/index.md), [data](data/live.tsv)\n")
    team.write("docs/report/index.fr.md", team.read("docs/report/index.md"))
    team.build("search", languages("suffix"), command=command)
    assert team.nav() == f"Home Guide Report {REPORT}"
    assert team.nav("fr/") == f"Home Conseils Rapport {REPORT}"
    assert links(team, "fr/guide/") == [f"../../{ID_PAGE}", "../../report/", "../../report/ledger/"]
    assert "baguette" in team.read("site/report/-/docs.js")
    assert len(team.page("fr/").select("script[src$='site.js']")) == 1
    for url in ("report/", ID_PAGE):
        assert team.page(url).html["lang"] == "en"
        assert [link["href"] for link in team.page(url).select(".md-select__link")] == ["/team/", "/team/fr/"]


@pytest.mark.parametrize(("command", "nav"), [("mkdocs", ""), ("proofsite", NAV)])
def test_a_folder_for_each_language_brings_no_copy_of_a_committed_page(team, command, nav):
    for name in ("index.md", "guide.md"):
        team.write(f"docs/en/{name}", "# English\n\n[a](../report/ledger/d/a.md)\n")
        (team.path / "docs" / name).unlink()
    team.write("docs/fr/index.md", "# Accueil\n\n[a](report/ledger/d/a.md)\n")
    for name in ("report/index.md", "report/ledger/d/a.md"):
        team.write(f"docs/fr/{name}", team.read(f"docs/{name}"))
    team.build(languages("folder"), more=nav, command=command)
    assert REPORT in team.nav()
    assert REPORT in team.nav("fr/")
    assert links(team, "fr/") == [f"../{ID_PAGE}"]


def test_languages_go_with_a_blog(team):
    team.write("docs/blog/index.md", "# Blog\n").write("docs/blog/posts/p.md", "---\ndate: 2026-01-01\n---\n# Post\n")
    team.build("{blog: {archive: false}}", languages("suffix"))
    assert REPORT in team.nav("fr/")


@BOTH_COMMANDS
def test_a_feed_announces_the_docs_and_not_the_report(team, command):
    team.commit()
    team.build("{rss: {use_material_social_cards: false}}", command=command)
    feed = json.loads(team.read("site/feed_json_created.json"))
    assert sorted(item["title"] for item in feed["items"]) == ["Guide", "Home"]


@pytest.mark.parametrize(
    ("command", "plugins", "file", "text", "expected"),
    [
        ("mkdocs", ["literate-nav"], "docs/none.txt", "", f"Home Guide Report {REPORT}"),
        ("proofsite", ["literate-nav"], "docs/SUMMARY.md", "* [Home](index.md)\n* */\n* g*.md", f"Home Report {REPORT} Guide"),
        ("mkdocs", ["literate-nav", "section-index"], "docs/SUMMARY.md", "* [Proof](report/index.md)\n* *.md", f"Proof {REPORT} Home Guide"),
        ("mkdocs", ["awesome-nav"], "docs/.nav.yml", "nav: [index.md, {Proof: report}, guide.md]", f"Home Proof {REPORT} Guide"),
        ("proofsite", ["awesome-pages"], "docs/.pages", "nav: [index.md, {Proof: report}, guide.md]", f"Home Proof {REPORT} Guide"),
    ],
)  # fmt: skip
def test_a_plugin_that_makes_the_nav_can_place_the_report(team, command, plugins, file, text, expected):
    team.write(file, text).build(*plugins, command=command)
    assert team.nav() == team.nav(ID_PAGE) == expected


def test_a_section_whose_index_is_the_overview_keeps_its_other_pages(team):
    team.build("section-index", more="nav: [index.md, {Quality: [report/index.md, guide.md]}]", command="proofsite")
    assert team.nav() == f"Home Quality Report {REPORT} Guide"


def test_the_page_that_carries_the_frame_can_be_in_the_nav(team):
    team.build(more="nav: [index.md, guide.md, report/go/index.md]")
    link = team.page(ID_PAGE).select_one(".md-sidebar--primary a[href='../../../../report/go/']")
    assert link.text.strip() == "Find an id"


@pytest.mark.parametrize(("theme", "command"), [("mkdocs", "mkdocs"), ("readthedocs", "proofsite")])
def test_the_search_of_another_theme_finds_only_real_pages(team, theme, command):
    team.build("search", theme=f"theme: {theme}\n", command=command)
    found = {
        entry["location"].partition("#")[0] for entry in json.loads(team.read("site/search/search_index.json"))["docs"]
    }
    assert {"guide/", "report/"} <= found
    assert [url for url in found if not team.has(f"site/{url}index.html")] == []
    assert [len(team.page(url).select(".ps-stamp")) for url in ("guide/", "report/", ID_PAGE)] == [1, 1, 1]
    assert team.read("site/404.html").count("ps-stamp") == 1


def test_each_version_that_mike_deploys_has_its_own_addresses(team):
    team.plugins("proofsite, mike").commit()
    team.git("config", "user.name", "Test")
    team.git("config", "user.email", "test@example.com")
    environment = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for names in (["1.0"], ["2.0", "latest"]):
        done = team.spawn(str(Path(sys.executable).with_name("mike")), "deploy", *names, environment=environment)
        assert done.returncode == 0, done.stderr
    team.git("worktree", "add", "pages", "gh-pages")
    for folder, version in (("1.0", "1.0"), ("latest", "2.0")):
        team.check(f"pages/{folder}", root=f"{SITE_URL}{version}/")
        canonical = team.page(ID_PAGE, f"pages/{folder}").select_one("[rel=canonical]")
        assert canonical["href"] == f"{SITE_URL}{version}/{ID_PAGE}"


@BOTH_COMMANDS
def test_data_and_hidden_fields_stay_off_a_site_that_is_built_from_a_copy_of_the_docs(team, command):
    team.write("docs/needs.md", "# Needs\n\n| id | title | owner |\n|---|---|---|\n| R-1 | Opens | SECRET |\n")
    sources = f"{{ledger: {{kind: ledger, path: {DATA}}}, needs: {{kind: requirements, path: docs/needs.md}}}}"
    team.config(f"hide_fields: owner\ndocs_dir: docs\nsources: {sources}\n").build_for_techdocs(command)
    assert links(team, "") == [ID_PAGE, "report/ledger/"]
    assert "Opens" in team.text("needs/")


def test_a_plugin_can_neither_publish_a_copy_of_the_data_nor_drop_the_report(team):
    team.write(
        "offer.py", f"import mkdocs_gen_files\nmkdocs_gen_files.open('copy.tsv', 'w').write(open('{DATA}').read())\n"
    )
    team.write(
        "drop.py",
        "def on_files(files, config):\n    return type(files)(f for f in files if 'report' not in f.src_uri)\n",
    )
    team.build("{gen-files: {scripts: [offer.py]}}", more="hooks: [drop.py]")
    assert REPORT in team.nav()


def test_an_old_address_can_be_redirected_to_the_report(team):
    moves = "{old.md: report/ledger/index.md, a.md: 'report/go/index.md#a'}"
    team.build(f"{{redirects: {{redirect_maps: {moves}}}}}", command="proofsite")
    assert [team.page(url).a["href"] for url in ("old/", "a/")] == ["../report/ledger/", "../report/go/#a"]


def test_the_page_for_printing_has_the_report_and_an_ids_page_can_link_to_it(team):
    team.write("theme/main.html", '{% extends "base.html" %}{% block announce %}{% if page %}<a id="print" href="{{ page.url_to_print_page }}">Print</a>{% endif %}{% endblock %}')  # fmt: skip
    team.build("print-site", theme="theme: {name: material, font: false, custom_dir: theme}\n")
    assert team.page("print_page/").select(".ps-page")
    assert b"PROOFSITE-" not in team.files("site")["print_page/index.html"]
    assert team.page(ID_PAGE).select_one("#print")["href"] == "../../../../print_page/"


def test_a_page_may_not_take_in_a_committed_one(team):
    team.write("docs/guide.md", '--8<-- "docs/report/ledger/d/a.md"\n')
    team.plugins("proofsite", "markdown_extensions: [pymdownx.snippets]")
    assert "guide.md: it takes in a page that `generate` wrote" in team.refused("build")
