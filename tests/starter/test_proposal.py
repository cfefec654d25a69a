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
