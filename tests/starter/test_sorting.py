import json

from support.workbooks import workbook


def test_each_sheet_with_data_is_a_source(project):
    sheets = {
        "Cover": [["Pump"], ["Version 2"]],
        "Needs": [["ID", "Requirement", "Verified by"], ["R-1", "Opens", "T1"]],
        "Monday": [["id", "result"], ["T1", "pass"], ["T2", "pass"]],
        "Friday": [["id", "result"], ["T3", "pass"], ["T4", "fail"]],
    }
    said = project.write("qa.xlsx", workbook(**sheets)).ok("init", "qa.xlsx").err
    assert 'Passed over the sheet "Cover" of qa.xlsx' in said
    assert (project.verdicts("needs"), project.verdicts("friday")["T4"]) == ({"R-1": "verified"}, "failed")


def test_files_of_one_record_each_are_one_source(project):
    for name, word in (("leak", "pass"), ("drop", "fail"), ("heat", "pass")):
        project.write(f"bench/{name}.json", {"name": name, "result": word})
    project.ok("init")
    assert project.only_source()["path"] == "bench/*.json"
    assert project.verdicts() == {"leak": "verified", "drop": "failed", "heat": "verified"}


def test_like_sheets_of_claims_that_share_ids_stay_apart(project):
    project.write("pump.csv", "id,text\nR-1,It shall pump.\n").write("valve.csv", "id,text\nR-1,It shall shut.\n")
    said = project.ok("init").err
    assert "pump: 0 of 1 verified\nvalve: 0 of 1 verified" in said


def test_a_file_that_looks_like_no_other_is_not_lost(project):
    for name, word in (("leak", "pass"), ("drop", "error"), ("heat", "pass")):
        project.write(f"bench/{name}.json", {"name": name, "result": word})
    assert "2 of 3 verified" in project.ok("init").err


def test_a_runners_file_that_was_cut_off_keeps_its_source_from_loading(project):
    run = json.dumps({"results": {"tests": [{"name": "a", "status": "passed"}]}})
    said = project.write("reports/a.json", run).write("reports/b.json", run[:-9]).ok("init").err
    assert "reports/b.json:1: " in said
    assert "verified" not in said


def test_kiros_numbered_requirements_are_found(project):
    text = "### Requirement 1: Opens\n\n1. WHEN asked THEN it SHALL open\n\n### Requirement 2\n\n1. It SHALL shut\n"
    for feature in ("door", "gate"):
        project.write(f".kiro/specs/{feature}/requirements.md", text)
    project.write("docs/requirements.md", "It shall be quick.\n").git("init")
    assert "Passed over docs/requirements.md: no ids" in project.ok("init").err
    assert set(project.items()) == {f"{feature} Requirement {n}" for feature in ("door", "gate") for n in (1, 2)}
