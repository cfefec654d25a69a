import pytest

from support.trace import UNIT, req

CASE = '<testcase classname="c" name="t" %s>%s</testcase>'


def properties(name, value):
    return f'<properties><property name="{name}" value="{value}"/></properties>'


@pytest.mark.parametrize(
    "suite",
    [
        *[
            f"<testsuite>{CASE % ('', properties(name, ' A ,B'))}</testsuite>"
            for name in ("verifies", "Requirement", "REQUIREMENTS", "req", "FullyVerifies")
        ],
        "<testsuite>" + CASE % ('Requirement="A"', properties("req", "B")) + "</testsuite>",
        "<testsuite>"
        + CASE % ("", '<properties><property name="req">\nA\nB\n</property></properties>')
        + "</testsuite>",
        '<testsuites req="A"><testsuite>' + CASE % ("", "") + properties("req", "B") + "</testsuite></testsuites>",
    ],
)
def test_the_ways_to_write_a_tag(traced, suite):
    traced.reqs(req("A"), req("B"), req("C")).write("results/j.xml", suite)
    assert traced.verdicts("reqs") == {"A": "verified", "B": "verified", "C": "unverified"}


def test_a_suites_tag_does_not_reach_the_next_suite(traced):
    suites = f'<testsuite req="A" name="a">{CASE % ("", "")}</testsuite><testsuite name="b">{CASE % ("", "<failure/>")}</testsuite>'
    assert (
        traced.reqs(req("A")).write("results/j.xml", f"<testsuites>{suites}</testsuites>").standing("A")
        == "verified run"
    )


@pytest.mark.verifies("P-26")
def test_no_other_property_is_kept(traced):
    traced.sources(unit=UNIT | {"optional": True}).reqs(req("A"))
    traced.write(
        "results/j.xml", f'<testsuite hostname="planted">{CASE % ("", properties("note", "planted"))}</testsuite>'
    )
    assert "planted" not in traced.ok("export").out


def test_the_innermost_environment_counts_and_a_field_that_nothing_has_is_refused(traced):
    cases = CASE % ("", "") + CASE % ("", properties("Browser", "webkit"))
    traced.reqs(req("A")).write("results/j.xml", f'<testsuite browser="firefox">{cases}</testsuite>')
    assert list(traced.sources(unit=UNIT | {"environment": "browser"}).items("unit")["t"]["environments"]) == [
        "firefox",
        "webkit",
    ]
    assert 'no result has a value for "os"' in traced.sources(unit=UNIT | {"environment": "os"}).refused()


def test_a_note_that_cannot_be_read_is_refused(traced):
    traced.reqs(req("A")).write("results/j.xml", f"<testsuite>{properties('proofsite.left-out', '[')}</testsuite>")
    assert "results/j.xml:1: this proofsite.left-out cannot be read" in traced.refused()
