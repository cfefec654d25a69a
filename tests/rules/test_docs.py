import pytest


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
