"""The manual's examples, run in order.

An `sh` fence holds commands. A fence with the title "Output" holds lines that those print, with "…" for what is left out.
A fence with any other title is a file.
"""

import itertools
import os
import re
import runpy
import shutil
import sys
from pathlib import Path

import pytest
import yaml
from markdown.extensions.toc import slugify
from markdown_it import MarkdownIt

from proofsite.cli.commands import proofsite
from proofsite.config.schema import Config
from proofsite.config.sources import FORMAT_OPTIONS
from proofsite.files.data_file import DataFile
from proofsite.formats.catalog import FORMATS, formats_of, source_types
from proofsite.formats.discovery import recognise
from support import REPOSITORY

MANUAL = REPOSITORY / "docs_src"
PAGES = sorted(path for path in MANUAL.rglob("*.md") if "report" not in path.relative_to(MANUAL).parts)
IN_AN_EMPTY_FOLDER = ("index", "trace", "proof")
AFTER_THE_START = ("pull-requests", "publishing", "releases")
IDENTITY = {f"GIT_{role}_{key}": "test" for role in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")}


def fences(page):
    return [token for token in MarkdownIt().parse(page.read_text(encoding="utf-8")) if token.type == "fence"]


def assert_shown(expected, output):
    """The output has the expected lines, in their order."""
    position = 0
    for piece in re.split("[…\n]", expected):
        assert piece.strip() in output[position:], (piece, output)
        position = output.index(piece.strip(), position) + len(piece.strip())


def follow(project, page):
    """Write a page's files and run its commands, as a reader would."""
    environment = IDENTITY | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    output = ""
    for fence in fences(page):
        if fence.info == 'text title="Output"':
            assert_shown(fence.content, output)
        elif title := re.search(r'title="(.*)"', fence.info):
            project.write(title[1], fence.content)
        elif fence.info == "sh":
            output = ""
            for line in fence.content.splitlines():
                done = project.spawn("sh", "-c", line, environment=environment)
                assert done.returncode == ("# exits 1" in line), (line, done.stdout, done.stderr)
                assert line.partition("prints: ")[2] in done.stdout, line
                output += done.stderr + done.stdout


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(fence.info == "sh" for fence in fences(page))], ids=lambda page: page.stem
)
def test_examples(project, page):
    if page.stem in AFTER_THE_START:
        follow(project, MANUAL / "index.md")
    elif page.stem not in IN_AN_EMPTY_FOLDER and page.parent == MANUAL:
        # Without the example's own tests, which the manual's pytest would collect.
        shutil.copytree(REPOSITORY / "site_data", project.path / "site_data", ignore=shutil.ignore_patterns("tests"))
    follow(project, page)


def examples_at(address):
    """The fences of a page, or of one of its sections."""
    name, _, anchor = address.partition("#")
    sections = re.split(r"^(?=## )", (MANUAL / "inputs" / name).read_text(encoding="utf-8"), flags=re.MULTILINE)
    # A heading in an example starts no section.
    starts = [number for number in range(len(sections)) if "".join(sections[:number]).count("```") % 2 == 0]
    for start, end in itertools.pairwise([*starts, None]):
        if not anchor or slugify(sections[start].splitlines()[0].lstrip("# "), "-") == anchor:
            return [token for token in MarkdownIt().parse("".join(sections[start:end])) if token.type == "fence"]
    return []


@pytest.mark.parametrize("format", FORMATS, ids=lambda format: f"{format.kind}-{format.name}")
def test_the_table_of_formats_leads_to_an_example_of_each_that_is_run(project, format):
    table = (MANUAL / "inputs/formats.md").read_text(encoding="utf-8")
    (address,) = re.findall(rf"\]\((\S+)\) \|.*\| `{format.kind}` \| `{format.name}` \|", table)
    first, *others = examples_at(address)
    name = re.search(r'title="(.*)"', first.info)[1]
    project.write(name, first.content)
    assert recognise(DataFile(project.path / name, name), formats_of(format.kind)) is format
    assert any(fence.info == "sh" and "prints: " in fence.content for fence in others)


def test_the_rule_reference_is_current():
    reference = runpy.run_path(str(REPOSITORY / "scripts/rule_reference.py"))["reference"]()
    assert (MANUAL / "rule-reference.md").read_text(encoding="utf-8") == reference, "run `make docs`"


def test_every_key_command_and_option_is_in_the_manual():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    options = [
        option.opts[-1]
        for command in proofsite.commands.values()
        for option in command.params
        if option.opts[-1][0] == "-"
    ]
    names = {*Config.__struct_fields__, *proofsite.commands}
    for source_type in source_types().values():
        for section in (source_type.options, *source_type.format_options):
            names.update(section.__struct_fields__)
    keys = [f"`{name}" for name in names - {FORMAT_OPTIONS}]
    assert [name for name in keys + options if name not in text] == []


def test_the_pre_commit_hook_fails_on_drift(project):
    (hook,) = yaml.safe_load((REPOSITORY / ".pre-commit-hooks.yaml").read_bytes())
    arguments = [*hook["entry"].split()[1:], *hook["args"]]
    assert project.example().run(*arguments).code == 1
    project.ok("generate")
    project.ok(*arguments)
