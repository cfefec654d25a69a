import pytest

from support.xml_results import (
    FILE,
    claims,
    gates,
    is_empty_file,
    outcomes,
    seconds,
    trx,
    trx_definition,
    trx_result,
    with_environment,
)


def rows(*results):
    return f"<InnerResults>{''.join(results)}</InnerResults>"


@pytest.mark.parametrize(
    ("outcome", "expected", "is_broken"),
    [
        ("Passed", "passed verified", False),
        ("Failed", "failed failed", False),
        ("Timeout", "failed failed", False),
        ("Error", "error failed", False),
        ("", "error failed", False),
        ("NotRunnable", "error failed", False),
        ("Aborted", "error failed", True),
        ("Disconnected", "error failed", True),
        ("NotExecuted", "skipped unverified", False),
        ("Inconclusive", "skipped unverified", False),
        ("Pending", "skipped unverified", True),
        ("InProgress", "skipped unverified", True),
        ("PassedButRunAborted", "passed partial", True),
        ("Warning", "passed unverified", False),
        ("Completed", "passed unverified", False),
    ],
)
def test_every_outcome(project, outcome, expected, is_broken):
    tests, breaks = outcomes(project, trx([trx_result(outcome=outcome)], [trx_definition()]))
    assert (tests, bool(breaks)) == ({"Holds": expected}, is_broken)


def test_an_unknown_outcome_is_refused(project):
    project.write(FILE, trx([trx_result(outcome="Pased")], []))
    assert "unknown status" in project.refused()


def test_a_gate_on_a_method_reaches_its_rows_whatever_they_are_called(project):
    shown = {"Locker.Latch.Holds(x: 1.5)": "Passed", "Holds (2)": "Passed", "in the frost": "Failed"}
    results = [trx_result(name, outcome, test="Holds") for name, outcome in shown.items()]
    old_class = "Locker.Door, Locker, Version=1.0.0.0, Culture=neutral"
    text = trx([*results, trx_result("Opens")], [trx_definition(), trx_definition("Opens", old_class)])
    assert set(outcomes(project, text)[0]) == {"Holds(x: 1.5)", "Holds(2)", "Holds[in the frost]", "Opens"}
    assert gates(project, text, "Locker.Latch.Holds", "Latch::Holds", "Locker.Latch", "Locker") == ["failed"] * 4
    assert gates(project, text, "Locker.Latch::Holds(2)", "Locker.Door.Opens", "Door") == ["verified"] * 3


def test_a_gate_on_a_generic_method_reaches_its_rows(project):
    row = "Holds&lt;Int32&gt;(2)"
    text = trx([trx_result(), trx_result(row, "Failed")], [trx_definition(), trx_definition(row)])
    assert gates(project, text, "Locker.Latch.Holds") == ["failed"]


def test_a_name_that_was_parted_inside_an_argument_is_mended(project):
    definitions = [trx_definition(), trx_definition("5)", "Locker.Latch.Holds(1", test="row")]
    text = trx([trx_result(), trx_result("Locker.Latch.Holds(1.5)", "Failed", test="row")], definitions)
    assert set(outcomes(project, text)[0]) == {"Holds", "Holds(1.5)"}
    assert gates(project, text, "Locker.Latch.Holds") == ["failed"]


def test_a_gate_on_a_namespace_reaches_a_class_in_lower_case(project):
    definitions = [trx_definition(classname="Locker.Specs.Latch"), trx_definition("Opens", "Locker.Specs.when_cold")]
    text = trx([trx_result(), trx_result("Opens", "Failed")], definitions)
    assert gates(project, text, "Locker", "Locker.Specs", "Locker.Specs.Latch") == ["failed", "failed", "verified"]


@pytest.mark.parametrize(
    ("parent", "second", "own"),
    [
        ("Passed", "Passed", None),
        ("Failed", "Failed", None),
        ("Passed", "Failed", None),
        ("Failed", "Passed", "failed failed"),
        ("Inconclusive", "Passed", "skipped unverified"),
    ],
)
def test_the_parent_of_data_rows_is_an_item_only_if_it_is_worse(project, parent, second, own):
    inner = rows(trx_result(attributes='dataRowInfo="0"'), trx_result(outcome=second, attributes='dataRowInfo="1"'))
    tests, _ = outcomes(project, trx([trx_result(outcome=parent, inside=inner)], [trx_definition()]))
    assert tests.pop("Holds", None) == own
    assert list(tests) == ["Holds(Data Row 0)", "Holds(Data Row 1)"]
    assert tests["Holds(Data Row 1)"].startswith(second.lower())


@pytest.mark.parametrize(("outcome", "verdict"), [("Failed", "failed"), ("NotExecuted", "partial")])
def test_a_gate_on_a_namespace_reaches_any_depth(project, outcome, verdict):
    definitions = [trx_definition(classname="acme.Latch"), trx_definition("Opens", "acme.core.doors.Door")]
    text = trx([trx_result(), trx_result("Opens", outcome)], definitions)
    assert gates(project, text, "acme", "acme.Latch") == [verdict, "verified"]


@pytest.mark.parametrize("arguments", ["(2)", "(1.5d)", "(&quot;a/b&quot;)"])
@pytest.mark.parametrize(("outcome", "verdict"), [("Failed", "failed"), ("Passed", "verified")])
@pytest.mark.parametrize("first", ["Locker.Latch", "Locker.Latch(1)"])
def test_a_gate_on_a_class_reaches_each_fixture_that_is_made_of_it(project, arguments, outcome, verdict, first):
    definitions = [trx_definition(classname=first), trx_definition(classname=f"Locker.Latch{arguments}", test="row")]
    text = trx([trx_result(), trx_result(outcome=outcome, test="row")], definitions)
    assert gates(project, text, "Locker", "Locker.Latch", "Locker.Latch.Holds", "Latch::Holds") == [verdict] * 4


def test_a_listed_test_with_no_result_holds_its_gate_back(project):
    entries = '<TestEntries><TestEntry testId="Holds"/><TestEntry testId="Frost"/></TestEntries>'
    text = trx([trx_result()], [trx_definition(), trx_definition("Frost")], entries)
    assert outcomes(project, text)[0]["Frost"] == "skipped unverified"
    assert gates(project, text, "Locker.Latch") != ["verified"]


def test_the_failed_cleanup_of_xunit_reaches_the_class(project):
    cleanup = trx_result("[Test Class Cleanup Failure (Locker.Latch.Holds)]", "Failed")
    results = [trx_result("Locker.Latch.Holds", test="Holds"), trx_result("Opens"), cleanup]
    definitions = [trx_definition(), trx_definition("Opens", "Locker.Door")]
    assert gates(project, trx(results, definitions), "Locker.Latch.Holds", "Door") == ["failed", "verified"]
    assert gates(project, trx(results[1:], definitions), "Door") == ["partial"]


def test_categories_and_properties_are_tags_and_nothing_else_is_published(project):
    pairs = {"Verifies": "SRS-2", "Category": "SRS-3", "Owner": "SECRET"}
    properties = "".join(f"<Property><Key>{key}</Key><Value>{value}</Value></Property>" for key, value in pairs.items())
    labels = (
        f'<TestCategory><TestCategoryItem TestCategory="SRS-1"/></TestCategory><Properties>{properties}</Properties>'
    )
    error = "<Message>it froze\n   at SECRET.Run()</Message><StackTrace>SECRET</StackTrace>"
    output = f"<Output><StdOut>SECRET</StdOut><ErrorInfo>{error}</ErrorInfo></Output>"
    text = trx([trx_result(outcome="Failed", inside=output)], [trx_definition(inside=labels)])
    assert claims(project, text, "SRS-1", "SRS-2", "SRS-3", "SRS-4") == ["failed", "failed", "failed", "unverified"]
    shown = project.ok("export").out + project.ok("show", "Holds").out
    assert ("it froze" in shown, "SECRET" in shown) == (True, False)


def test_a_result_has_its_day_its_time_and_its_environment(project):
    attributes = 'startTime="2019-01-01T23:00:00.1234567+02:00" duration="00:01:02.5000000" computerName="cold"'
    with_environment(project, trx([trx_result(attributes=attributes)], []), "computerName")
    shown = project.ok("show", "Holds").out
    assert ("2019-01-01" in shown, "cold" in shown, seconds(project)) == (True, True, 62.5)


def test_a_run_with_no_tests_is_an_empty_file(project):
    assert is_empty_file(project, trx([], [], '<ResultSummary outcome="Completed"/>'))


def test_eclipses_results_are_not_taken_and_another_root_is_refused(project):
    project.write(FILE, '<testrun name="a"><testsuite><testcase name="b"/></testsuite></testrun>')
    assert "not a native" in project.refused()
    project.write(FILE, "<testsuite/>").config(f"sources: {{t: {{kind: tests, path: {FILE}, format: trx}}}}")
    assert "so it is not TRX" in project.refused()


def test_the_failure_of_a_script_reaches_the_tests_in_it(project):
    homes = {"shuts": ("Door", "door.test.js"), "door.test.js": ("door.test.js",) * 2, "opens": ("Latch", "a.test.js")}
    definitions = [
        trx_definition(name, suite).replace("<TestMethod", f'<TestMethod codeBase="{file}"')
        for name, (suite, file) in homes.items()
    ]
    text = trx([trx_result("shuts"), trx_result("door.test.js", "Failed"), trx_result("opens")], definitions)
    assert gates(project, text, "Door", "Latch", "a.test.js") == ["failed", "verified", "verified"]
