"""A tab that is open on a real preview."""

import shutil

import pytest
from playwright.sync_api import expect

from support import row
from support.previews import COMMANDS, preview

pytestmark = pytest.mark.xdist_group("browser")

CRASHES = """
from pathlib import Path

def on_env(env, **others):
    if Path("mood.txt").read_text() == "bad":
        raise RuntimeError("out of sorts")
"""


@pytest.fixture
def tab(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.mark.parametrize("command", COMMANDS)
def test_a_tab_follows_a_data_folder_that_is_deleted_and_made_again(project, tab, command):
    project.ledger(row(), name="out/data/l.tsv").config("sources: {e: {kind: ledger, path: out/data/*.tsv}}").ok("init")
    with preview(project, command) as site:
        tab.goto(f"{site}report/e/d/a/")
        shutil.rmtree(project.path / "out")
        expect(tab.locator(".ps-stamp")).to_contain_text("could not be reported")
        project.ledger(row(level="fail"), name="out/data/l.tsv")
        expect(tab.locator(".ps-verdict")).to_contain_text("✗ failed")
        expect(tab.locator(".ps-stamp")).to_contain_text("From ")

        tab.goto(f"{site}report/e/d/later/")
        expect(tab.locator("#ps-go")).to_contain_text("later is not an id here")
        project.ledger(row("later"), name="out/data/l.tsv")
        expect(tab.locator("h1")).to_have_text("later")


@pytest.mark.parametrize("command", COMMANDS)
def test_a_tab_says_that_a_build_failed_whatever_the_cause(project, tab, command):
    project.ledger(row()).write("crashes.py", CRASHES).write("mood.txt", "good").ok("init")
    project.write("mkdocs.yml", project.read("mkdocs.yml") + "hooks: [crashes.py]\n")
    link = project.path / "docs_src/picture.png"
    faults = [
        (lambda: link.symlink_to("gone.png"), link.unlink, "picture.png: this symbolic link leads to nothing"),
        (lambda: project.write("mood.txt", "bad"), lambda: project.write("mood.txt", "good"), "out of sorts"),
    ]
    with preview(project, command) as site:
        tab.goto(f"{site}report/ledger/d/a/")
        for cause, mend, message in faults:
            cause()
            expect(tab.locator("body")).to_contain_text("could not be reported")
            assert message in project.read("serve.log")
            mend()
            expect(tab.locator(".ps-stamp")).to_contain_text("From ")
