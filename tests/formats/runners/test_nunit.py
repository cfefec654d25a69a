import pytest

from support.xml_results import (
    FILE,
    claims,
    gates,
    is_empty_file,
    nunit,
    nunit_case,
    nunit_suite,
    outcomes,
    with_environment,
)

DOOR = nunit_suite("Door", nunit_case("Opens"))
FROST = nunit_case("Frost", 'result="Failed"')


def version_2(name, *inside, sort="TestFixture", result="Success", labels=""):
    results = f"<results>{''.join(inside)}</results>"
    return nunit_suite(name, labels, results, sort=sort, attributes=f'result="{result}"')


def properties(**values):
    entries = [f'<property name="{name}" value="{value}"/>' for name, value in values.items()]
    return f"<properties>{''.join(entries)}</properties>"


@pytest.mark.parametrize(
    ("attributes", "inside"),
    [
        ('result="Failed" label="Error" site="TearDown"', ""),
        ('result="Failed:Error(TearDown)"', ""),
        ('result="Failed" site="Child"', "<failure><message>A child failed\nTearDown : no rig</message></failure>"),
    ],
)
def test_a_suites_teardown_reaches_its_gates_and_claims_even_beside_a_failed_test(project, attributes, inside):
    holds = nunit_case(inside=properties(Category="SRS-1"))
    text = nunit(nunit_suite("Latch", inside, holds, FROST, attributes=attributes), DOOR)
    assert gates(project, text, "Locker.Latch.Holds", "Locker.Door") == ["failed", "verified"]
    project.path.joinpath("site_data/plan.json").unlink()
    assert claims(project, text, "SRS-1") == ["failed"]


def test_the_teardown_of_a_namespace_reaches_each_fixture_in_it(project):
    inner = nunit_suite("Latch", nunit_case(), attributes='fullname="Locker.Cold.Latch" result="Passed"')
    failed = 'fullname="Locker.Cold.Rig" result="Failed" site="TearDown"'
    text = nunit(nunit_suite("Cold", inner, sort="SetUpFixture", attributes=failed), DOOR)
    assert gates(project, text, "Locker.Cold.Latch.Holds", "Locker.Door") == ["failed", "verified"]


@pytest.mark.parametrize(("child", "has_item"), [("Failed", False), ("Skipped", True)])
def test_a_failed_set_up_is_an_item_only_if_no_test_shows_it(project, child, has_item):
    latch = nunit_suite("Latch", nunit_case("Holds", f'result="{child}"'), attributes='result="Failed" site="SetUp"')
    tests, breaks = outcomes(project, nunit(latch))
    assert ("(suite error)" in tests, breaks) == (has_item, "")


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (nunit(DOOR, attributes='failed="1"'), "A header counts"),
        (nunit(DOOR, attributes='result="Failed(Child)"'), "A header counts"),
        (nunit(DOOR, FROST, nunit_suite("Latch", attributes='result="Failed" site="Child"')), "A header counts"),
        (nunit(DOOR, nunit_case("Frost", 'result="Failed" label="Cancelled"')), "stopped before its end"),
        (nunit(DOOR, FROST, attributes='result="Failed" label="Cancelled"'), "stopped before its end"),
        (nunit(DOOR, nunit_suite("B.dll", sort="Assembly", attributes='result="Failed" label="Invalid"')), "not load"),
    ],
)
def test_signs_of_a_broken_run(project, text, sentence):
    tests, breaks = outcomes(project, text)
    assert (tests["Opens"], sentence in breaks) == ("passed partial", True)


def test_a_skip_that_only_a_header_counts_is_a_doubt(project):
    assert outcomes(project, nunit(DOOR, attributes='skipped="1"')) == ({"Opens": "passed unverified"}, "")


def test_the_names_of_nunit_2_are_those_of_nunit_3(project):
    rows = [nunit_case("Locker.Latch.Holds(1.5d)"), nunit_case("Locker.Latch.at 0.5 K", 'result="Failure"')]
    latch = version_2("Latch", version_2("Holds", *rows, sort="ParameterizedTest"))
    doors = version_2("Door", version_2("Door(1)", nunit_case("Locker.Door(1).Opens")), sort="ParameterizedFixture")
    assembly = version_2("/ci/job/Locker.dll", version_2("Locker", latch, doors, sort="Namespace"), sort="Assembly")
    text = f'<test-results date="2019-01-01">{assembly}</test-results>'
    assert [(item["group"], item["id"]) for item in project.write(FILE, text).export()["items"]] == [
        ("Locker.Door(1)", "Opens"),
        ("Locker.Latch", "Holds(1.5d)"),
        ("Locker.Latch", "Holds[at 0.5 K]"),
    ]
    assert "2019-01-01" in project.ok("show", "Opens").out
    assert gates(project, text, "Locker.Latch.Holds", "Locker.dll", "Locker.Door") == ["failed", "failed", "verified"]
    assert "/ci/job" not in project.ok("export").out


def test_a_gate_may_name_the_script_or_the_blocks_of_pester(project):
    context = version_2("Latch.when cold", nunit_case("Latch.when cold.holds 1.5 kg", 'result="Success"'))
    script = version_2("/opt/ci/job/tests/Latch.Tests.ps1", version_2("Latch", context))
    text = f"<test-results>{version_2('Pester', script)}</test-results>"
    assert outcomes(project, text) == ({"holds 1.5 kg": "passed verified"}, "")
    assert gates(project, text, "tests/Latch.Tests.ps1", "Latch", "Latch.when cold::holds 1.5 kg") == ["verified"] * 3


def test_tests_inherit_categories_and_properties(project):
    latch = nunit_suite(
        "Latch", properties(Category="SRS-1", Owner="SECRET"), nunit_case(inside="<output>SECRET</output>")
    )
    old = version_2("Old", FROST, labels='<categories><category name="SRS-2"/></categories>')
    text = nunit(properties(PartiallyVerifies="SRS-3"), latch, DOOR)
    assert claims(project, text, "SRS-1", "SRS-2", "SRS-3") == ["verified", "unverified", "partial"]
    assert "SECRET" not in project.ok("export").out
    assert claims(project, nunit(latch, old), "SRS-1", "SRS-2") == ["verified", "failed"]


def test_the_environment_is_an_attribute_of_that_element_or_a_property(project):
    cold = nunit_suite("Latch", '<environment platform="cold"/>', nunit_case())
    warm = nunit_suite("Latch", nunit_case("Holds", 'result="Skipped"', properties(Platform="warm")))
    with_environment(project, nunit(cold, warm), "platform")
    assert "was skipped on warm; it passed on cold" in project.ok("show", "Holds").out


def test_a_teams_own_xml_is_not_taken_and_a_run_with_no_tests_is_empty(project):
    project.write(FILE, '<test-results><test-case id="a" status="ok"/></test-results>')
    assert "not a native" in project.refused()
    assert is_empty_file(project, '<test-run testcasecount="0" result="Passed"/>')


def test_a_gate_on_a_method_reaches_each_fixture_of_its_class(project):
    second = nunit_suite("Latch(2)", nunit_case(attributes='result="Failed"'), attributes='result="Failed"')
    fixtures = nunit_suite("Latch", nunit_case()), second
    text = nunit(nunit_suite("Latch", *fixtures, sort="ParameterizedFixture", attributes='result="Failed"'))
    assert gates(project, text, "Locker.Latch.Holds") == ["failed"]
