import sys
from pathlib import Path

import pytest

PLAIN = "site_name: Plain\ndocs_dir: docs\n"
TABLE = "id,result,owner\na,pass,Jo Secret\n"
TASKS = "| id | result | %s |\n|---|---|---|\n| a | pass | Jo Secret |\n"
HIDES = "hide_fields: [owner]"


@pytest.mark.parametrize(("name", "content"), [("docs/data.csv", TABLE), ("docs/data.md", TASKS % "owner")])
def test_hidden_fields_that_a_plain_build_would_publish_are_refused(project, name, content):
    project.mapped(name, content, HIDES).write("mkdocs.yml", PLAIN)
    for command in ("generate", "check"):
        assert f"{name}: its source hides fields, and mkdocs.yml has no proofsite plugin" in project.refused(command)
    assert not project.has("docs/report")


def test_so_is_a_link_to_them(project):
    project.mapped("data.csv", TABLE, HIDES).write("mkdocs.yml", PLAIN).write("docs/index.md", "# Home\n")
    (project.path / "docs/table.csv").symlink_to("../data.csv")
    assert "docs/table.csv: its source hides fields" in project.refused("generate")


@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
def test_a_file_under_exclude_docs_stays_off_a_plain_site(project, builder):
    project.mapped("docs/data.csv", TABLE, HIDES).write("mkdocs.yml", f"{PLAIN}exclude_docs: '*.csv'\n").ok("generate")
    project.spawn(Path(sys.executable).with_name(builder), "build", check=True)
    assert project.has("site/report/index.html")
    assert not [name for name, content in project.files("site").items() if b"Secret" in content]


@pytest.mark.parametrize(
    "plugins",
    ["plugins: [proofsite]", "plugins: [{proofsite: {}}]", "plugins: {proofsite: {}}", "INHERIT: base.yml"],
)
def test_the_plugin_keeps_them_off(project, plugins):
    project.write("base.yml", "plugins: [proofsite]").write("mkdocs.yml", PLAIN + plugins)
    assert project.mapped("docs/data.csv", TABLE, HIDES).run("generate").code == 0


@pytest.mark.parametrize(
    ("name", "content", "more"),
    [("docs/data.csv", TABLE, ""), ("data.csv", TABLE, HIDES), ("docs/data.md", TASKS % "tester", HIDES)],
)
def test_a_file_that_gives_nothing_away_may_stay(project, name, content, more):
    assert project.mapped(name, content, more).write("mkdocs.yml", PLAIN).run("generate").code == 0


def test_a_plugin_that_is_turned_off_hides_nothing(project):
    project.write("docs/d.csv", "id,title,cost\nR-1,Locks,5\n")
    project.config("sources: {spec: {kind: requirements, path: docs/d.csv, hide_fields: cost}}")
    project.write("mkdocs.yml", "site_name: Door\nplugins: [{proofsite: {enabled: false}}]\n")
    assert "docs/d.csv: its source hides fields" in project.run("generate").err
