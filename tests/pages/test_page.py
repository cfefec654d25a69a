from datetime import datetime

from bs4 import BeautifulSoup
from hypothesis import given

from proofsite.model.published import History, PublishedRun
from proofsite.model.wording import visible
from proofsite.pages.catalog import pages_of
from proofsite.pages.html import to_html
from proofsite.pages.page import render
from proofsite.pages.renderer import Renderer, Site
from proofsite.pipeline import committed_report, open_project, read_inputs
from support import row, task
from support.generated import elements, few, hostile, scratch, squeezed


def site_pages(text):
    """Every page of a project that has this text in each of its fields."""
    cells = row(text, "pipeline", domain=text, pipeline=text, notes=text) | {f"x{text}": text}
    scene = {"sceneId": text, "sceneName": text, "archetype": text, "errors": [text]}
    evidence = {"kind": "recorded-note", "source": f"a b{text}", "extra": text}
    with scratch() as project:
        project.write("site_data/l.json", [cells, cells]).write("site_data/v.json", [scene])
        project.write("site_data/c.json", {"results": {"tests": [{"name": text, "suite": text, "status": "failed"}]}})
        project.write(
            "site_data/p.json",
            {"systems": [{"id": text, "wave": text, "tasks": [task(text, "done", evidence, tier=f"x{text}")]}]},
        )
        inputs = read_inputs(open_project(project.path))
        site = Site(History((PublishedRun(datetime(2026, 1, 1)),)))
        renderer = Renderer(inputs.project, committed_report(inputs), site)
        return [BeautifulSoup(to_html(render(renderer, page)).html, "html.parser") for page in pages_of(renderer)]


@few
@given(hostile.map(lambda text: f"<{text}>".replace("=", "").replace("\x1b", "")))
def test_any_text_in_any_field_is_the_same_text_on_the_site(text):
    pages, plain = site_pages(text), site_pages("<Z>")
    assert list(map(elements, pages)) == list(map(elements, plain))
    for page, expected in zip(pages, plain, strict=True):
        assert [sorted(tag.attrs) for tag in page.find_all() if tag.name != "br"] == [
            sorted(tag.attrs) for tag in expected.find_all() if tag.name != "br"
        ]
        if expected.h1.text.strip() == "<Z>":
            assert squeezed(page.h1.text) == squeezed(visible(text))
