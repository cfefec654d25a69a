import pytest

from support import case


def test_done_is_a_claim_and_makes_a_plan(project):
    project.write("site_data/t.csv", "id,state\na,done\nb,open\n").ok("init")
    assert (project.only_source()["kind"], project.verdicts()) == ("plan", {"a": "unverified", "b": "unverified"})


def test_a_retest_is_a_repeat_and_not_a_new_id(project):
    rows = "".join(
        f"T{number % 6},{name},{'fail' if number == 6 else 'pass'}\n" for number, name in enumerate("abcdefg")
    )
    assert 'the id "Ticket #"' in project.write("qa.csv", f"Ticket #,Tested by,Outcome\n{rows}").ok("init").err
    assert len(project.items()) == 6


def test_an_expected_result_is_not_taken_for_the_real_one(project):
    project.write("r.csv", "Test,Expected Result,Actual\na,Pass,Fail\nb,Pass,Pass\n").ok("init")
    assert (project.only_source()["status"], project.only_source()["verdicts"]["verified"]) == ("Actual", [])


TRACKERS = {
    "Jira": "Summary,Issue key,Issue id,Issue Type,Status,Parent\nPump,PUMP-1,10001,Epic,Verified,\n"
    "Valve,PUMP-2,10002,Story,To Do,10001\n",
    "GitLab": "Title,Description,Issue ID,URL,State\nPump,It shall pump,1,https://x.example/1,Closed\n"
    "Valve,,2,https://x.example/2,Open\n",
    "Linear": "ID,Team,Title,Status,Cycle Number,Completed\nPUMP-1,Core,Pump,Done,3,2026-01-02\n"
    "PUMP-2,Core,Valve,Backlog,,\n",
    "Azure DevOps": "ID,Work Item Type,Title,Assigned To,State\n1,Task,Pump,Ann,Closed\n2,Task,Valve,Bo,New\n",
    "A list": "id,title,status\nPUMP-1,Pump,Verified\nPUMP-2,Valve,Open\n",
}


@pytest.mark.parametrize("export", TRACKERS.values(), ids=TRACKERS)
def test_a_trackers_export_is_a_plan_with_the_key_that_people_use(project, export):
    assert "0 of 2 verified, 1 declared done" in project.write("issues.csv", export).ok("init").err
    assert project.only_source()["kind"] == "plan"
    assert list(project.verdicts()) == (["PUMP-1", "PUMP-2"] if "PUMP" in export else ["1", "2"])


@pytest.mark.parametrize(
    "rows", ["a,Verified\nb,Verified", "a,Verified\nb,Implemented", "a,Done\nb,Verified\nc,Failed", "a,pass?\nb,PASS*"]
)
def test_a_typed_word_is_never_a_verified_result(project, rows):
    project.write("list.csv", f"id,status\n{rows}\n").ok("init", "list.csv")
    assert not project.only_source().get("verdicts", {}).get("verified")


def test_a_sheet_of_requirements_gets_its_links(project):
    sheet = (
        "Req. ID,Name,Description,Parent,Verified by,Method,Environment,State\n"
        "SYS-1,Safe,It shall be safe.,,,,lab,Verified\n"
        "SW-1,Latch,It shall latch.,SYS-1,test_a.py,Test,lab,Approved\n"
        "SW-2,Bell,It shall ring.,SYS-1,,Test,lab,Obsolete\n"
    )
    project.write("sheet.csv", sheet).junit(case(child="failure")).ok("init")
    assert project.verdicts("sheet") == {"SYS-1": "failed", "SW-1": "failed", "SW-2": "excluded"}


def test_verified_by_a_person_names_no_test(project):
    project.write("r.csv", "ID,Requirement,Verified by\nR-1,Opens,Ann Lee\nR-2,Shuts,Bo\n").ok("init")
    assert (project.only_source()["kind"], project.only_source().get("fields")) == ("requirements", None)


def test_results_name_the_requirements_that_they_verify(project):
    project.write("reqs.csv", "id,text\nR-1,It shall open.\nR-2,It shall shut.\n")
    project.write("bench.csv", "Test ID,Requirement,Status,Result\nT1,R-1,Done,Pass\nT2,R-2,Done,Fail\n").ok("init")
    assert project.verdicts("reqs") == {"R-1": "verified", "R-2": "failed"}


def test_several_columns_of_results_must_all_pass(project):
    project.write("r.csv", "id,result,teardown\na,pass,pass\nb,pass,fail\n").ok("init")
    assert project.verdicts() == {"a": "verified", "b": "failed"}


def test_a_pass_that_counts_errors_is_left_to_the_user(project):
    said = project.write("r.csv", "id,result,errors\na,pass,0\nb,pass,2\n").ok("init").err
    assert 'put "failed by errors" of r.csv' in said
    assert "unknown word" in project.refused()


def test_markdown_tables_are_mapped_under_their_headings(project):
    table = "| Case | Result |\n|---|---|\n| `T1` | {} |\n| T2 | ✅ Pass |\n"
    project.write("test-report.md", f"## Door\n\n{table.format('✅ Pass')}\n## Bell\n\n{table.format('❌ Fail')}")
    assert "3 of 4 verified" in project.ok("init").err


def test_a_requirements_typed_failure_counts_and_its_typed_pass_does_not(project):
    project.write("r.csv", "ID,Requirement,Verified by,Status\nR-1,Opens,TC-1,Pass\nR-2,Shuts,TC-2,Fail\n").ok("init")
    assert project.verdicts() == {"R-1": "unverified", "R-2": "failed"}


MATRIX = [("Requirement", "Tests", "Status"), ("R-1", "Opens", "Pass"), ("R-2", "Shuts", "Pass"), ("R-3", "", "Fail")]


@pytest.mark.parametrize("name", ["trace.md", "trace.csv"])
def test_a_matrix_is_proven_by_its_tests_and_not_by_its_typed_passes(project, name):
    lines = [",".join(row) for row in MATRIX]
    if name.endswith(".md"):
        lines = [f"| {' | '.join(row)} |" for row in (MATRIX[0], ["---"] * 3, *MATRIX[1:])]
    project.write(name, "\n".join(lines) + "\n").junit(case(name="Opens"), case(name="Shuts", child="failure"))
    project.ok("init")
    assert project.verdicts("trace") == {"R-1": "verified", "R-2": "failed", "R-3": "failed"}


def test_a_summary_beside_a_matrix_is_left_out_and_a_misnamed_table_is_not(project):
    matrix = "| Requirement | Test | Status |\n|---|---|---|\n| R-1 | a | Pass |\n| R-2 | b | Fail |\n"
    project.write("trace.md", f"{matrix}\n## Summary\n\n| Status | Count |\n|---|---|\n| Fail | 1 |\n").ok("init")
    assert project.verdicts() == {"R-1": "unverified", "R-2": "failed"}
    project.write("trace.md", f"{matrix}\n## More\n\n| Req | Status |\n|---|---|\n| R-3 | Fail |\n")
    assert "has no id" in project.refused()


@pytest.mark.parametrize(
    ("name", "header", "first", "second"),
    [
        ("t.csv", "Req ID,Test Ref,Status", "R-1,test_opens", "R-2,test_shuts"),
        ("t.csv", "Req ID,Proof,Status", "R-1,test_opens", "R-2,test_shuts"),
        ("t.csv", "Req ID,Description,Test Case,Result", "R-1,Opens,test_opens", "R-2,Shuts,test_shuts"),
        ("rtm.csv", "No,Requirement,Tests,Result", "1,R-1,test_opens", "2,R-2,test_shuts"),
    ],
)
def test_a_matrix_is_known_by_more_than_the_names_of_its_columns(project, name, header, first, second):
    project.write(name, f"{header}\n{first},Pass\n{second},Pass\n")
    project.junit(case(name="test_opens"), case(name="test_shuts", child="failure")).ok("init")
    assert project.verdicts(name.removesuffix(".csv")) == {"R-1": "verified", "R-2": "failed"}


def test_a_matrix_that_names_no_test_proves_nothing(project):
    project.write("traceability.csv", "Requirement,Design,Result\nR-1,D-1,Pass\nR-2,D-2,Fail\n").ok("init")
    assert project.verdicts() == {"R-1": "unverified", "R-2": "failed"}


@pytest.mark.parametrize(
    ("column", "value", "verdict"),
    [("Platforms", '"rig-a, rig-b"', "partial"), ("OS", "Windows", "partial"), ("Platform", "Backend", "verified")],
)
def test_a_requirement_needs_a_pass_on_its_platforms(project, column, value, verdict):
    project.write("r.csv", f"ID,Requirement,Verified by,{column}\nR-1,It shall open,test_opens,{value}\n")
    project.junit(case(name="test_opens")).ok("init")
    assert project.verdicts("r") == {"R-1": verdict}
