"""Matrices on a phone and on paper."""

import pytest
from playwright.sync_api import expect

from support import Folder

pytestmark = pytest.mark.xdist_group("browser")

PHONE = {"width": 390, "height": 664}
# A4 less the margins, in CSS pixels.
PAPER = {"width": 680, "height": 1000}
MATRICES = ["unit/m0/", "unit/", "scenes/", "scenes/all/", "-/trace/"]


@pytest.fixture(scope="module")
def wide(tmp_path_factory):
    project = Folder(tmp_path_factory.mktemp("wide"))
    project.config(
        "sources:\n  reqs: {kind: requirements, path: r.csv}\n  unit: {kind: tests, path: 'results/{env}.xml'}\n"
        "  scenes: {kind: validation, path: scenes.json}\n"
    )
    project.write("r.csv", "id,title\n" + "".join(f"R-{n},The locker does thing {n}\n" for n in range(30)))
    for number in range(24):
        cases = [
            f'<testcase classname="m{n % 2}" name="test_with_a_rather_long_name_{n}" verifies="R-{n % 30}">'
            f"{'<failure/>' if (number, n) == (23, 0) else ''}</testcase>"
            for n in range(60)
        ]
        project.write(f"results/ubuntu-py3.{number}.xml", f"<testsuite>{''.join(cases)}</testsuite>")
    scenes = [
        {"id": f"s{n}", "name": "A scene with a title of some length", "mockRuntimeStatus": "mock-runtime-pass"}
        for n in range(40)
    ]
    scenes[0]["realEnvironmentExecutionStatus"] = "executed-fail"
    project.write("scenes.json", scenes).ok("build", "--offline")
    return (project.path / "site/report").as_uri()


def test_ids_and_heads_stay_in_view_on_a_phone(visit, wide):
    page = visit(f"{wide}/unit/m0/index.html", viewport=PHONE)
    matrix = page.locator(".ps-matrix")
    matrix.evaluate("frame => { frame.scrollIntoView({block: 'end'}); frame.scrollTo(9999, 9999) }")
    assert matrix.evaluate("frame => frame.scrollLeft > 200 && frame.scrollTop > 200")
    expect(matrix.get_by_role("link", name="test_with_a_rather_long_name_58")).to_be_in_viewport(ratio=0.95)
    expect(matrix.get_by_text("ubuntu-py3.23")).to_be_in_viewport(ratio=0.95)


def test_the_deciding_layer_needs_no_scrolling_on_a_phone(visit, wide):
    matrix = visit(f"{wide}/scenes/all/index.html", viewport=PHONE).locator(".ps-matrix")
    expect(matrix.locator("th").last).to_have_text("Real environment (decides)")
    assert matrix.evaluate("frame => frame.scrollWidth - frame.clientWidth") <= 1


def test_the_trace_keeps_its_heads_and_claims_in_view(visit, wide):
    page = visit(f"{wide}/-/trace/index.html", viewport={"width": 900, "height": 600})
    expect(page.get_by_role("status")).to_have_text("30 rows")
    matrix = page.locator(".ps-matrix")
    matrix.evaluate("frame => { frame.scrollIntoView({block: 'end'}); frame.scrollTo(9999, 9999) }")
    expect(matrix.get_by_role("link", name="R-29", exact=True)).to_be_in_viewport()
    expect(matrix.locator("thead").get_by_text("ubuntu-py3.23")).to_be_in_viewport()


@pytest.mark.parametrize("address", MATRICES)
def test_a_matrix_has_a_key_and_prints_whole(visit, wide, address):
    page = visit(f"{wide}/{address}index.html", viewport=PAPER)
    page.emulate_media(media="print")
    matrix = page.locator(".ps-matrix")
    expect(page.locator(".ps-key").last).to_contain_text("✗")
    overhang = matrix.evaluate(
        """frame => {
            const table = frame.querySelector('table').getBoundingClientRect(), box = frame.getBoundingClientRect();
            return [table.right - box.right, table.bottom - box.bottom, box.right - innerWidth];
        }"""
    )
    assert max(overhang) <= 1
    expect(matrix.locator("tbody tr").first.locator("td").last).to_contain_text("✗")


def test_environments_sort_as_people_count(visit, wide):
    heads = visit(f"{wide}/unit/m0/index.html").locator(".ps-head")
    expect(heads).to_have_text([f"ubuntu-py3.{number}" for number in range(24)])
