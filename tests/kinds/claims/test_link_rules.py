from support.trace import BENCH, UNIT, req, tagged


def test_a_column_of_ids_that_is_not_read_as_links(traced):
    traced.sources(bench=BENCH).reqs({"id": "R-1", "Rank": "1"}, {"id": "R-2", "Traces to": "R-1"}, {"id": "1"})
    traced.bench("MT-1,fail,R-1", header="id,result,Requirement")
    assert [finding["message"].rpartition("with ")[2] for finding in traced.findings("unread-links")] == [
        '`fields: {parents: "Traces to"}`.',
        "`fields: {verifies: Requirement}`.",
    ]
    traced.reqs(req("R-1"), req("R-2", "R-1", Replaces="R-1")).bench("MT-1,fail,R-1")
    assert traced.findings("unread-links") == []


def test_a_claim_whose_parents_are_all_excluded(traced):
    traced.reqs(
        req("old", status="obsolete"),
        req("new"),
        req("A", "old"),
        req("B", "old", "new"),
        req("C", "old", status="obsolete"),
    )
    assert [finding["id"] for finding in traced.ran().findings("excluded-parent")] == ["A"]


def test_a_parent_that_is_nearly_right_gets_a_remedy(traced):
    traced.reqs(req("S-1"), req("S-2"), req("A", "S-01"), req("B", "S-1 S-2")).ran(tagged("S-1"))
    assert [finding["message"].partition(". ")[2] for finding in traced.findings("unknown-link")] == [
        "Write S-1.",
        "Write S-1 or S-2, with commas between several.",
    ]
    assert traced.standing("S-1") == "partial"


def test_a_requirement_that_names_a_check_with_no_result(traced):
    traced.sources(unit=UNIT, bench=BENCH).reqs(req("R", test_names=["BT-1"])).bench("BT-01,pass,").ran()
    assert 'Did you mean "BT-01"?' in traced.findings("gate-not-run")[0]["message"]
