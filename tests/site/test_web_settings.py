import gzip
import sys

import pytest
from mkdocs.config.defaults import MkDocsConfig

from proofsite.site.web_settings import refuse_malformed_addresses
from support import row

MKDOCS = (sys.executable, "-m", "mkdocs", "build")
SITE = "site_name: Team\ntheme: {name: material, features: [content.action.edit]}\nplugins: [proofsite]\n"
REPO, PAGES = "https://ci:SECRET.1@git.example.com/t/r", "https://SECRET@pages.example.com/t/"


def assert_clean(project, printed):
    files = project.files("site")
    files["sitemap.xml.gz"] = gzip.decompress(files["sitemap.xml.gz"])
    assert [name for name, content in files.items() if b"secret" in content.lower()] == []
    assert "secret" not in printed.lower()
    assert project.page("").select_one(".md-source")["href"] == "https://git.example.com/t/r"
    assert "<loc>https://pages.example.com/t/report/ledger/d/a/</loc>" in project.read("site/sitemap.xml")


def test_user_info_in_our_config_is_not_published(project):
    project.ledger(row()).config(f"repo_url: {REPO}\nsite_url: {PAGES}?token=SECRET")
    assert_clean(project, str([project.ok("build"), project.ok("export"), project.ok("show", "a")]))


@pytest.mark.parametrize(
    "settings",
    [
        f"repo_url: {REPO}\nsite_url: {PAGES}\nedit_uri: {REPO}/edit/",
        f"repo_url:   !ENV REPO\nsite_url: !ENV [UNSET, '{PAGES}']\nedit_uri_template: '{REPO}/edit/{{path}}'",
    ],
)
def test_user_info_in_mkdocs_yml_is_not_published(project, monkeypatch, settings):
    monkeypatch.setenv("REPO", REPO)
    project.ledger(row()).write("mkdocs.yml", SITE + settings).write("docs/index.md", "# Home")
    assert_clean(project, str([project.ok("build"), project.ok("export")]))
    done = project.spawn(*MKDOCS)
    assert done.returncode == 0, done.stderr
    assert_clean(project, done.stderr)
    assert "https://git.example.com/t/r/edit/index.md" in project.read("site/index.html")


@pytest.mark.parametrize("key", ["repo_url", "site_url", "edit_uri"])
@pytest.mark.parametrize("address", ["https://ci:SECRET@[HOST]/r", "https://ci:SECRET@host:port/r"])
def test_a_malformed_address_from_the_environment_is_refused(project, monkeypatch, key, address):
    monkeypatch.setenv("ADDRESS", address)
    message = project.ledger(row()).write("mkdocs.yml", f"{SITE}{key}: !ENV ADDRESS").refused("build")
    assert message.startswith(f"mkdocs.yml:4: `{key}` ")
    assert "SECRET" not in message


def test_plain_mkdocs_refuses_a_malformed_address(project):
    project.ledger(row()).write("docs/index.md", "# Home").write("mkdocs.yml", f"{SITE}repo_url: !ENV ADDRESS")
    done = project.spawn(*MKDOCS, environment={"ADDRESS": "https://ci:SECRET@host:port/r"})
    assert "mkdocs.yml:4: `repo_url` " in done.stderr
    assert (done.returncode, "SECRET" in done.stderr, "Traceback" in done.stderr) == (1, False, False)


def test_a_malformed_previous_is_refused_with_its_place(project):
    settings = "site_name: Team\nplugins:\n- proofsite: {previous: 'https://ci:SECRET@[HOST]/'}"
    message = project.ledger(row()).write("mkdocs.yml", settings).refused("build")
    assert message.startswith("mkdocs.yml:2: the plugin's `previous` has a malformed host")


def test_the_address_that_mkdocs_serve_makes_up_is_not_refused():
    config = MkDocsConfig()
    config.load_dict({"dev_addr": "::1:8000", "site_url": "http://::1:8000/"})
    refuse_malformed_addresses(config)
