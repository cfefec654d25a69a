"""The site in real Chromium. It is served under a sub-path, as internal pages are."""

import pytest
from playwright.sync_api import expect

from support import Folder, row, served
from support.browser import HOSTILE, Republished

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def team(tmp_path_factory):
    team = Folder(tmp_path_factory.mktemp("team")).example()
    rows = [
        row("rel:add_child", notes="seen by the zeppelin"),
        row("twice"),
        row("twice", "none", domain="e"),
        row(HOSTILE),
    ]
    rows += [row("Same"), row("same"), *(row(f"bulk{n}", "none", domain="bulk") for n in range(230))]
    team.ledger(*rows, row("dropped"), row("before"), name="site_data/events/more.tsv")
    team.write("docs_src/index.md", "# Handbook\n\n## Calibration\n\nTurn the wheel until 1.F2 holds.\n").ok("init")
    team.write(
        "mkdocs.yml",
        team.read("mkdocs.yml").replace("  font: false\n", "") + "repo_url: https://github.com/example/team\n",
    )
    team.commit()
    team.ok("build", "--site-dir", "first")
    team.config(team.read("proofsite.yml") + "renamed: [{source: events, from: before, to: after}]\n")
    team.ledger(*rows, row("after"), name="site_data/events/more.tsv").commit()
    team.ok("build", "--previous", "first", "--offline", "--site-dir", "offline")
    team.ok("build", "--previous", "first", "--site-dir", "unnamed")
    team.write("mkdocs.yml", team.read("mkdocs.yml") + "site_url: https://pages.example.com/docs/\n")
    team.ok("build", "--previous", "first", "--site-dir", "docs")
    return team


@pytest.fixture(scope="session")
def host(team):
    with served(team.path) as url:
        yield url


@pytest.fixture
def visit(browser, host):
    """Opens a page. Any script error, or request to another host, fails the test."""
    contexts, faults = [], []

    def visit(url, **options):
        contexts.append(context := browser.new_context(**options))
        context.route(
            lambda url: not url.startswith((host, "file:")),
            lambda route: (faults.append(route.request.url), route.abort()),
        )
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.goto(url if ":/" in url else f"{host}/docs/{url}")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture(scope="session")
def two_builds(team, tmp_path_factory):
    project = Folder(tmp_path_factory.mktemp("two_builds"))
    project.ledger(row("pump", notes="walrus"), row("valve", notes="yak")).ok(
        "build", "--site-dir", team.path / "earlier"
    )
    project.ledger(row("added", notes="yak"), row("pump", "fail", notes="okapi"), row("valve", notes="walrus"))
    project.ok("build", "--site-dir", team.path / "later")


@pytest.fixture
def republished(team, host, two_builds):
    site = Republished(team.path, f"{host}/live/report/")
    site.publish("earlier")
    return site


@pytest.fixture(scope="session")
def instant(team, host, tmp_path_factory):
    """The address of the example's report, under Material's instant navigation and its tracking of anchors."""
    project = Folder(tmp_path_factory.mktemp("instant")).example()
    theme = {"name": "material", "font": False, "features": ["navigation.instant", "navigation.tracking"]}
    project.write(
        "mkdocs.yml", {"site_name": "x", "site_url": f"{host}/instant/", "theme": theme, "plugins": ["proofsite"]}
    )
    project.write("docs/index.md", "# Home\n").ok("build", "--site-dir", team.path / "instant")
    return f"{host}/instant/report/"
