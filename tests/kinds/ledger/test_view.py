import pytest

from support import row

SHARER = row("sharer", "pipeline", notes="shared=Bus")


@pytest.mark.parametrize(
    ("cells", "is_witness"),
    [({}, True), ({"camera": "false"}, True), ({"inject": "fail"}, False), ({"live_level": "feed"}, False)],
)
def test_show_the_one_file_report_and_the_rule_agree_on_a_witness(project, cells, is_witness):
    project.ledger(SHARER, row("other", pipeline="bus", **cells))
    said = "Fired for real through that pipeline, with a pass:" if is_witness else "None. No verified id went through"
    assert said in project.ok("show", "sharer").out
    assert said in project.ok("export", "--format", "html").out
    assert bool(project.findings("pipeline-without-witness")) != is_witness


@pytest.mark.parametrize("field", ["pipeline", "notes"])
def test_naming_a_witness_gives_no_hidden_pipeline_away(project, field):
    project.ledger(SHARER, row("fired_one", pipeline="bus"), row("failed_one", "fail", pipeline="bus"))
    project.config(f"sources: {{ledger: {{kind: ledger, path: site_data/live.tsv, hide_fields: [{field}]}}}}")
    shown = project.ok("show", "sharer").out
    assert "Another id was fired for real" in shown
    assert "Another id on that pipeline failed." in shown
    assert "_one" not in shown
