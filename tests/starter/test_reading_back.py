from datetime import date

from proofsite.pipeline import open_project
from proofsite.starter.reading_back import read_back
from support import Folder, case, junit
from support.growth import assert_linear

RESULTS = "id,result\na,pass\nb,fail\n"


def test_the_headline_and_the_errors_are_printed(project):
    said = project.write("bench.csv", RESULTS).ok("init").err
    assert "bench: 1 of 2 verified" in said
    assert "`proofsite check` will list 1 error: 1 failed.\nThen: proofsite serve\n" in said
    assert "proofsite generate" in said.splitlines()[-1]


def test_a_draft_that_does_not_load_is_not_called_ready(project):
    project.write("bench.csv", RESULTS).write("site_data/j.xml", junit(case())[:-9])
    said = project.ok("init").err
    assert "bench: 1 of 2 verified" in said
    assert "site_data/j.xml:1: " in said
    assert "proofsite serve" not in said


def test_a_question_stands_in_place_of_a_headline(project):
    said = project.write("a.csv", "id,result\na,ok\n").write("b.csv", "a,b\n1,2\n").ok("init", "a.csv", "b.csv").err
    assert 'put "ok" of a.csv' in said
    assert "cannot tell what b.csv holds" in said
    assert "verified" not in said
    assert "proofsite serve" not in said


def test_a_config_that_exists_is_read_too(project):
    assert "data: 1 of 2 verified" in project.mapped("r.csv", RESULTS).ok("init").err
    said = project.write("r.csv", "id,result\na,odd\n").ok("init").err
    assert 'unknown word "odd"' in said
    assert "proofsite serve" not in said


def test_lines_to_paste_take_no_name_that_is_in_use(project):
    said = project.mapped("r.csv", RESULTS).write("data.csv", RESULTS).ok("init", "data.csv").err
    assert "  data-2:\n    kind: ledger" in said
    assert "data-2: 1 of 2 verified" in said.partition("With it added:")[2]


def test_rows_and_tags_that_do_not_count_are_told_of(project):
    for feature in ("door", "gate"):
        project.write(f"specs/{feature}/tasks.md", "- [x] T001 Draw it\n- [ ] Tidy up\n")
    said = project.junit(case(attributes='verifies="T001"')).ok("init").err
    assert 'tag tests with "door ID"' in said
    assert "2 passed-over findings, such as at specs/door/tasks.md:2: " in said
    assert "1 unknown-tag finding, such as at site_data/junit.xml" in said


def test_the_source_that_does_not_load_is_found_among_many_with_linear_work(tmp_path):
    def read(size):
        folder = Folder(tmp_path / str(size))
        mapping = {"kind": "ledger", "id": "id", "status": "result", "verdicts": {"verified": ["pass"]}}
        for n in range(size):
            folder.write(f"site_data/{n}.csv", f"id,result\na,{'pass' if n else 'odd'}\n")
        folder.config({"sources": {f"s{n}": {**mapping, "path": f"site_data/{n}.csv"} for n in range(size)}})
        reading = read_back(open_project(folder.path), date(2026, 1, 1))
        assert not reading.has_loaded and len(reading.lines) == size

    assert_linear(read, 8)
