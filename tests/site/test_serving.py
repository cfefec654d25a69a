import pytest

from support import row, wait_for
from support.plugins import DATA, ID_PAGE, Team, languages
from support.previews import COMMANDS, fetch, preview

EXITS_IN_FRENCH = """
import sys

def on_page_markdown(markdown, page, **others):
    if "Stop" in markdown and page.url.startswith("fr/"):
        sys.exit("stopped")
"""


@pytest.mark.parametrize("command", COMMANDS)
def test_a_preview_follows_data_config_and_templates(project, command):
    project.ledger(row(), name="data/l.tsv").write("mine/.keep", "")
    project.config("templates: mine\nsources: {e: {kind: ledger, path: data/*.tsv}}").ok("init")
    with preview(project, command) as site:
        url = f"{site}report/"
        assert "✓ verified" in fetch(f"{url}e/d/a/")
        project.ledger(row(level="fail"), name="data/l.tsv")
        wait_for(lambda: "✗ failed" in fetch(f"{url}e/d/a/"))
        project.config(project.read("proofsite.yml") + "\ntitle: Retitled")
        wait_for(lambda: "Retitled" in fetch(url))
        project.write("mine/pages/item.md", "# Overridden")
        wait_for(lambda: "Overridden" in fetch(f"{url}e/d/a/"))
        project.ledger(row(level="nope"), name="data/l.tsv")
        wait_for(lambda: "could not be reported" in fetch(f"{url}-/stamp.svg"))


def test_a_preview_follows_a_first_doc_and_a_new_path_in_the_config(project):
    project.ledger(row())
    with preview(project, "proofsite") as site:
        project.write("docs_src/guide/first.md", "# My first doc")
        wait_for(lambda: "My first doc" in fetch(f"{site}guide/first/"))
        project.config("sources: {e: {kind: ledger, path: a/b/c/*.tsv}}")
        wait_for(lambda: "could not be reported" in fetch(f"{site}report/-/stamp.svg"))
        project.ledger(row(level="fail"), name="a/b/c/l.tsv")
        wait_for(lambda: "✗ failed" in fetch(f"{site}report/e/d/a/"))


def test_mkdocs_serve_clean_follows_the_data_too(project):
    project.ledger(row()).ok("init")
    with preview(project, "mkdocs", "--clean") as site:
        project.ledger(row(level="fail"))
        wait_for(lambda: "✗ failed" in fetch(f"{site}report/ledger/d/a/"))


def test_mkdocs_serve_says_why_each_time_that_a_fault_comes_back(project):
    project.ledger(row()).ok("init")
    with preview(project, "mkdocs") as site:
        for times in (1, 2):
            project.ledger(row(level="nope"))
            wait_for(lambda: "could not be reported" in fetch(f"{site}report/-/stamp.svg"))
            assert project.read("serve.log").count('unknown live_level "nope"') >= times
            project.ledger(row())
            wait_for(lambda: "could not be reported" not in fetch(f"{site}report/-/stamp.svg"))


def test_a_preview_recovers_when_a_plugin_exits_in_the_build_of_a_second_language(tmp_path):
    team = Team(tmp_path / "team").start().ledger(row("a"), row("b"), name=DATA).write("exits.py", EXITS_IN_FRENCH)
    team.plugins(f"proofsite, {languages('suffix')}", "hooks: [exits.py]")
    with preview(team, "mkdocs") as host:
        team.write("docs/guide.md", "# Stop")
        wait_for(lambda: "could not be reported" in fetch(f"{host}team/report/-/stamp.svg"))
        team.ledger(row("a", "fail"), name=DATA).write("docs/guide.md", "# Go on")
        wait_for(lambda: "Go on" in fetch(f"{host}team/guide/"))
        assert "✗ failed" in fetch(f"{host}team/{ID_PAGE}")
        assert "✓ verified" not in fetch(f"{host}team/report/ledger/d/b/")


@pytest.mark.parametrize(
    "link",
    [
        *("docs_src/a.md", "docs_src/a.png", "docs_src/folder", "site_data/b.tsv", "site_data/results"),
        *("proof/a.record.jsonl", ".proofsite/receipts/a.json", "proofsite.yml"),
    ],
)
def test_a_dangling_link_is_a_message(project, link):
    project.ledger(row()).write(link, "")
    (project.path / link).unlink()
    (project.path / link).symlink_to("gone")
    for command in ("build", "serve"):
        assert f"{link}: this symbolic link leads to nothing" in project.refused(command)
