import pytest
from openpyxl import Workbook

from support.trace import BENCH, UNIT, tagged

SHEET = {"kind": "requirements", "path": "reqs.csv"}
MAPPED = SHEET | {"id": "Key", "title": "Shall", "status": "State", "excluded": "obs*"}
MAPPED["fields"] = {"parents": "Derived from", "text": "Why"}
ROWS = "Key,Shall,State,Derived from,Why,Owner\nA,Rings,draft,,planted,Jo\nB,Stops,Obsolete,A,,\nC,Runs,,A; gone,,\n"


def test_columns_of_other_names_are_read_and_the_rest_are_fields(traced):
    items = traced.sources(reqs=MAPPED).write("reqs.csv", ROWS).items()
    assert items["A"]["fields"] == {"Owner": "Jo", "title": "Rings", "text": "planted"}
    assert (items["A"]["children"], items["B"]["verdict"], items["C"]["fields"]["parents"]) == (
        ["reqs/C"],
        "excluded",
        "A\ngone",
    )


@pytest.mark.verifies("P-25")
def test_a_column_is_hidden_and_asked_for_by_its_own_name(traced):
    rule = {"name": "reasoned", "source": "reqs", "fields": {"Why": "*"}}
    traced.sources({"hide_fields": "Why", "require": [rule]}, reqs=MAPPED).write("reqs.csv", ROWS).ok("build")
    assert [name for name, content in traced.files("site").items() if b"planted" in content] == []
    assert "planted" not in traced.ok("export", "--format", "trace").out
    assert [finding["id"] for finding in traced.findings("reasoned")] == ["C"]


@pytest.mark.parametrize(
    ("keys", "rows", "message"),
    [
        (
            {},
            "id,Parent\nA,\n",
            '"parent" is not read, as the built-in field is "parents"; read it with `fields: {parents: parent}`',
        ),
        ({"fields": {"parents": "Up"}}, "id,Down\nA,\n", 'the column "Up" is missing'),
        ({"fields": {"parent": "Up"}}, "id,Up\nA,\n", 'no built-in field "parent"'),
        ({"fields": {"title": "Up"}}, "id,Up\nA,\n", '"title" has a key of its own'),
        ({"excluded": "old"}, "id,State\nA,old\n", 'the column "status" is missing'),
        ({"title": "Shall"}, "id,Shal\nA,x\n", 'the column "Shall" is missing'),
        ({}, "key\nA\n", 'the column "id" is missing'),
        ({}, "A,Rings,\nB,Stops,A\nid,title,parents\nC,Runs,A\n", "a row of data stands above the header"),
        ({"optional": True}, "id\nA\n", "requirements cannot be optional"),
        ({"environment": "os"}, "id\nA\n", "only results are from an environment"),
        ({"hide_fields": "parents"}, "id\nA\n", '"parents" cannot be hidden'),
    ],
)
def test_what_could_lose_a_link_is_refused(traced, keys, rows, message):
    assert message in traced.sources(reqs=SHEET | keys).write("reqs.csv", rows).refused()


def test_a_near_miss_can_be_left_unread(traced):
    traced.sources(reqs=SHEET | {"fields": {"parents": ""}}).write("reqs.csv", "id,Parent\nA,Jo\n")
    assert traced.items()["A"]["fields"] == {"Parent": "Jo"}


def test_a_row_for_each_link_is_one_requirement_and_other_repeats_are_found(traced):
    rows = "id,title,parents,test_names\nP,,,\nQ,,,\nA,x,P,one\nA,x,Q,two\nB,x,P,\nB,y,Q,\n"
    traced.sources(reqs=SHEET, unit=UNIT).write("reqs.csv", rows).ran(
        tagged("B", name="one"), tagged("", "fail", "two")
    )
    items = traced.items()
    assert [items[id]["children"] for id in "PQ"] == [["reqs/A", "reqs/B"]] * 2
    assert (items["A"]["fields"]["test_names"], items["A"]["verdict"]) == ("one\ntwo", "failed")
    assert [finding["id"] for finding in traced.findings("duplicate-conflict")] == ["B"]


def test_links_in_a_workbooks_hidden_columns_still_count(traced):
    for name, rows in {
        "reqs": [["id", "parents"], ["P"], ["A", "P"]],
        "bench": [["id", "Verifies", "result"], ["MT", "A", "fail"]],
    }.items():
        book = Workbook()
        for row in rows:
            book.active.append(row)
        book.active.column_dimensions["B"].hidden = True
        book.save(traced.path / f"{name}.xlsx")
    traced.sources(reqs=SHEET | {"path": "reqs.xlsx"}, bench=BENCH | {"path": "bench.xlsx"})
    assert traced.verdicts("reqs") == {"P": "failed", "A": "failed"}


def test_with_no_config_a_file_with_parents_and_no_status_is_recognised(project):
    assert (
        project.write("site_data/r.csv", "ID,Parents\nP,\nA,P\n").junit(tagged("A")).verdicts("requirements")["P"]
        == "verified"
    )
    assert "not a native" in project.write("site_data/r.csv", "id,parents,status\nP,,done\n").refused()


def test_two_requirements_with_one_id_are_a_conflict_and_not_verified(traced):
    traced.sources(reqs=SHEET, unit=UNIT).write("reqs.csv", "id,title\nA,Rings\nA,Stops\n").ran(tagged("A"))
    (finding,) = traced.findings("duplicate-conflict")
    assert (traced.standing("A"), finding["line"], "differ in their title or text" in finding["message"]) == (
        "partial",
        3,
        True,
    )


def test_a_near_miss_is_refused_in_one_record_and_in_a_hidden_column(traced):
    assert (
        '"parent" is not read'
        in traced.sources().reqs({"id": "A", "parents": []}, {"id": "B", "parent": "A"}).refused()
    )
    book = Workbook()
    book.active.append(["id", "Parent"])
    book.active.append(["A", "B"])
    book.active.column_dimensions["B"].hidden = True
    book.save(traced.path / "reqs.xlsx")
    assert '"parent" is not read' in traced.sources(reqs=SHEET | {"path": "reqs.xlsx"}).refused()


@pytest.mark.parametrize(
    ("column", "value", "is_slip"),
    [
        ("Payments", "by card", False),
        ("Parts", "a hinge", False),
        ("Parnets", "safety", True),
        ("Parent IDs", "", True),
        ("Parrants", "SYS-1", True),
    ],
)
def test_another_word_is_no_slip_of_a_built_in_field(project, column, value, is_slip):
    project.write("r.csv", f"id,{column}\nA,{value}\n").config("sources: {r: {kind: requirements, path: r.csv}}")
    assert ("is not read" in project.run("export").err) == is_slip
