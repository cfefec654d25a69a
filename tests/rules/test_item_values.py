import pytest

from support import case
from support.trace import UNIT, req, tagged

SOURCE = {"kind": "requirements", "path": "reqs.csv", "id": "Key", "title": "Shall", "fields": {"parents": "Up"}}
ROWS = 'Key,Shall,Up,Safety class,Owner\nA,*Rings*,,C,Jo\nB,Stops,A,B,\nC,a|b,"A, B",C,Al\n'


@pytest.fixture
def sheet(traced):
    return traced.sources(reqs=SOURCE).write("reqs.csv", ROWS)


def region(sheet, marker):
    sheet.write("README.md", f"<!-- proofsite: {marker} -->\n<!-- /proofsite -->\n").ok("generate")
    return sheet.read("README.md").strip().splitlines()[1:-1]


def test_a_table_has_the_columns_that_it_asks_for(sheet):
    assert [
        line for line in region(sheet, "table reqs 'safety class=c' columns=Key,Shall,verdict,Up,Owner") if line
    ] == [
        "| Key | Shall | Verdict | Up | Owner |",
        "|---|---|---|---|---|",
        "| [A](docs_src/report/reqs/all/a.md) | <em>Rings</em> | ○ unverified |  | Jo |",
        "| [C](docs_src/report/reqs/all/c.md) | a&#124;b | ○ unverified | A<br>B | Al |",
    ]


@pytest.mark.parametrize(
    ("filters", "count"),
    [("Owner=jo,al", 2), ("Owner=", 1), ("Owner=*", 2), ("parents=B", 1), ("Up=A Owner=Al", 1), ("id=X", 0)],
)
def test_any_field_is_a_filter(sheet, filters, count):
    assert str(count) in region(sheet, f"count reqs {filters}")


@pytest.mark.parametrize("arguments", ["Owner=Jo", "columns=id,Owner", "Shall=Stops", "columns=Up,Onwer"])
def test_a_field_that_is_hidden_or_unknown_gives_nothing_away(sheet, arguments):
    sheet.sources({"hide_fields": ["Owner", "Shall"]}, reqs=SOURCE)
    sheet.write("README.md", f"<!-- proofsite: table reqs {arguments} -->\n<!-- /proofsite -->\n")
    assert "README.md:1: no item of reqs has a field" in sheet.refused("generate")


REGION = "<!-- proofsite: count unit {} -->?<!-- /proofsite -->"


def test_a_test_has_its_tags_and_its_messages(traced):
    failed = '<testcase classname="c" name="n"><failure message="timed out"/></testcase>'
    traced.reqs(req("A"), req("B")).ran(tagged("A,B", "fail"), tagged("A", tag="PartiallyVerifies"), case(), failed)
    filters = ["verifies=A", "verifies=B failed", "verifies=", "message=timed*"]
    traced.write("docs_src/page.md", "Counts " + " ".join(map(REGION.format, filters))).ok("build")
    assert "Counts 2 1 2 1" in traced.text("page/")


def test_a_filter_on_hidden_messages_is_refused(traced):
    failed = '<testcase classname="c" name="n"><failure message="timed out"/></testcase>'
    traced.sources(unit=UNIT | {"hide_fields": ["message"]}).reqs(req("A")).ran(failed)
    assert 'has a field "message"' in traced.write("docs_src/page.md", "Is " + REGION.format("message=t*")).refused(
        "build"
    )
