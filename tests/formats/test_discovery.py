import pytest

from support import row


def test_with_no_config_a_strange_file_is_refused_and_a_note_is_not(project):
    assert "no data to report on" in project.refused()
    project.ledger(row()).write("site_data/README.md", "Hello").write("site_data/NOTES.txt", "Hello").ok("export")
    assert "site_data/x.csv: this is not a native" in project.write("site_data/x.csv", "a,b\n1,2\n").refused()


@pytest.mark.parametrize("name", ["more.txt", "more.data", ".run/more.tsv"])
def test_with_no_config_no_ledger_is_passed_over(project, name):
    assert project.ledger(row("a")).ledger(row("b", "fail"), name=f"site_data/{name}").verdicts()["b"] == "failed"


def test_a_text_file_with_a_result_above_its_header_is_not_taken_for_a_note(project):
    project.ledger(row()).write("site_data/results.txt", "door,fail\nid,result\nlock,pass\n")
    assert "results.txt:1: a row of data stands above the header" in project.refused()
