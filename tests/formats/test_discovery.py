import pytest

from support import case, junit, row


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


@pytest.mark.parametrize(
    ("format", "name", "text"),
    [
        ("jsonl", "a.json", '{"id": "a", "result": "pass"}\n{"id": "b", "result": "fail"}\n'),
        ("yaml", "a.txt", "- {id: a, result: pass}\n- {id: b, result: fail}\n"),
        ("CSV", "a.md", "id|result\na|pass\nb|fail\n"),
        ("markdown", "a.mdx", "id|result\n-|-\na|pass\nb|fail\n"),
    ],
)
def test_format_overrules_an_ending(project, format, name, text):
    assert project.mapped(name, text, f"format: {format}").verdicts() == {"a": "verified", "b": "failed"}


def test_format_overrules_recognition(project):
    project.write("out.log", f"<!-- run 7 -->{junit(case())}")
    config = "sources: {t: {kind: tests, path: out.log, format: %s}}"
    assert project.config(config % "junit").verdicts() == {"test_one": "verified"}
    assert "out.log:1: this is not valid JSON" in project.config(config % "ctrf").refused()
    assert 'no format "junti"; did you mean "junit"?' in project.config(config % "junti").refused()
    assert "takes no mapping" in project.config(config % "junit, id: a, status: b, verdicts: {failed: c}").refused()


def test_a_log_with_results_stays_a_note_and_gets_a_warning(project, caplog):
    project.junit(case()).write("site_data/build.log", "Compiling\n").write("site_data/core.log", b"\0\1")
    project.write("site_data/kunit.log", "KTAP version 1\n1..1\nnot ok 1 boots\n")
    project.config("sources: {t: {kind: tests, path: [site_data/*.xml, site_data/k*.log]}}").ok("export")
    assert caplog.messages == []
    assert project.config("").verdicts() == {"test_one": "verified"}
    (warning,) = [record.message for record in caplog.records if record.name == "proofsite"]
    assert "kunit.log: it has test results, and is passed over as a log" in warning
