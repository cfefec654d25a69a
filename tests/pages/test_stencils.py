import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofsite.pages import stencils
from proofsite.pages.html import to_html
from proofsite.pages.page import render
from proofsite.pipeline import open_project
from proofsite.site.content import Content, Request
from support import Folder, row

PIECES = [*"ab1 _-*`&<\"'|#.:=!\\\n\té\xa0\u2003\u200b\x01", "PROOFSITESLOT3X", "  ", "1.", "www.", "---"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)
RECORDS = st.fixed_dictionaries(
    {
        "id": TEXTS.map("x{}y".format) | st.sampled_from(["1", "1.", "-", "_a_"]),
        "result": st.sampled_from(["pass", "fail"]),
        "title": TEXTS,
        "notes": TEXTS,
        "area": st.sampled_from(["a", "b", "PROOFSITESLOT2X"]),
    },
    optional={"owner": TEXTS, "PROOFSITESLOT2X": TEXTS},
)


def from_stencils(project):
    """The titles of the pages that come from a stencil. Every page must be just as its template gives it."""
    content = Content(Request(open_project(project.path)), directory_urls=True, repo_url="")
    titles = []
    with pytest.MonkeyPatch.context() as patch:
        rendered = []
        patch.setattr(stencils, "render", lambda renderer, page: rendered.append(page) or render(renderer, page))
        for page in content.pages.values():
            if page.template == "pages/item.md":
                assert content.body(page) == to_html(render(content.renderer, page))
                titles += [] if page in rendered else [page.title]
    return titles


@given(st.lists(RECORDS, min_size=1, max_size=30, unique_by=lambda record: record["id"]))
def test_a_stencil_gives_the_same_html_as_the_template(records):
    with tempfile.TemporaryDirectory() as folder:
        plain = {"id": "plain", "result": "pass", "title": "It's fine, really.", "area": "c"}
        project = Folder(Path(folder)).mapped("rows.json", [*records, plain], "group: area, title: title")
        assert "plain" in from_stencils(project)


def test_so_it_does_for_each_character_alone(project):
    records = [{"id": f"n{number}", "result": "pass", "notes": f"a{piece}b"} for number, piece in enumerate(PIECES)]
    assert "n0" in from_stencils(project.mapped("rows.json", records))


def test_the_pages_of_the_example_are_the_same_too(project):
    assert len(from_stencils(project.example())) > 10


def test_a_page_with_a_further_section_or_a_teams_template_takes_no_stencil(project):
    project.ledger(row("a"), row("twice"), row("twice", "feed"), row("found", "unsupported"))
    assert from_stencils(project) == ["a"]
    project.write("mine/pages/base.md", '{% extends "builtin/pages/base.md" %}').config("templates: mine")
    assert from_stencils(project) == []
