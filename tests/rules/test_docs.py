import pytest

from support import row
from support.growth import assert_linear
from support.records import SOURCES
from support.runs import remember
from support.shapes import with_areas


@pytest.mark.parametrize(
    ("claim", "holds"),
    [("a verified", True), ("b verified partial", False), ("b status=none group=D", True), ("gone verified", False)],
)
def test_assertions(docs, claim, holds):
    assert len(docs.write("README.md", f"<!-- proofsite: assert ledger {claim} -->").findings("assertion")) == 1 - holds


def test_an_assert_that_claims_nothing_is_refused(docs):
    assert "claims nothing" in docs.write("README.md", "<!-- proofsite: assert ledger a group=d -->").refused()


def test_no_id_is_unknown_while_its_source_is_absent(project):
    project.config("sources: {t: {kind: tests, path: none.xml, optional: true, id_pattern: 'test_.*'}}")
    assert project.write("README.md", "`test_a`").findings("unknown-id") == []


def test_a_floor_holds_until_the_count_falls_below_it(project):
    project.write("README.md", "Two are proven. <!-- proofsite: assert ledger verified at-least=2 -->")
    assert project.ledger(row("a"), row("b"), row("c", "none")).findings("assertion") == []
    (finding,) = project.ledger(row("a"), row("b", "none"), row("c", "none")).findings("assertion")
    assert finding["message"].startswith("The text asserts that ledger has at least 2 verified, but it has 1.")
    project.ok("build")
    for wrong in ("at-least=0", "at-least=two", "at-least=1 at-least=2", "verfied at-least=1", "group=x at-least=1"):
        assert "README.md:1" in project.write("README.md", f"So <!-- proofsite: assert ledger {wrong} -->").refused()


@pytest.mark.parametrize(
    ("rule", "line"),
    [
        ("unknown-id", "`row#z`"),
        ("assertion", "<!-- proofsite: assert rows row#z verified -->"),
        ("assertion", "<!-- proofsite: assert rows verified group=area# at-least=9 -->"),
    ],
)
def test_many_findings_in_docs_take_linear_work(project, rule, line):
    def check(size):
        text = "\n\n".join(line.replace("#", str(number)) for number in range(size))
        assert len(with_areas(project, size).write("README.md", text).findings(rule)) == size

    assert_linear(check, 15)


@pytest.mark.parametrize(
    ("claim", "holds"),
    [
        ("one verified", True),
        ("two verified", False),
        ("verified at-least=2", False),
        ("verified suite=pytest at-least=1", True),
    ],
)
def test_an_assertion_is_held_against_carried_results(rig, claim, holds):
    rig.config({"sources": SOURCES, "hide_fields": ["suite"]})
    remember(rig.ran(one="pass", two="skip")).forget().write("README.md", f"<!-- proofsite: assert rig {claim} -->")
    assert len(rig.findings("assertion", "--previous", "old.json")) == 1 - holds
