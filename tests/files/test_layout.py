def test_a_filter_gets_the_columns_as_it_spells_them(project):
    program = '.[] | {id: .Test, error: .Error} | .Result = (if .error == "" then "pass" else "fail" end)'
    assert project.mapped("r.csv", "Test,Error\na,\nb,timeout\n", f"records: '{program}'").verdicts() == {
        "a": "verified",
        "b": "failed",
    }
