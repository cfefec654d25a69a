import pytest


def test_a_hash_line_that_reaches_the_status_column_is_a_row(project):
    assert project.mapped("r.csv", "id,result\n#7,fail\n# a remark\n").verdicts() == {"#7": "failed"}


@pytest.mark.parametrize("more", ["", "records: '.[]'"])
def test_a_long_row_is_read_with_a_finding(project, more):
    (finding,) = project.mapped("r.csv", "id,result\na,pass\nb,pass,extra\n", more).findings("ragged-row")
    assert (finding["id"], finding["line"]) == ("b", 3)


def test_a_catch_all_word_above_the_header_is_a_row(project):
    project.mapped("r.csv", "a,timeout\nid,result\nb,pass\n")
    assert "above the header" in project.config(project.read("proofsite.yml").replace("[fail]", "'*'")).refused()
