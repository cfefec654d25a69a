"""Lists of checks."""

from support import case
from support.one_file import Document
from support.records import claim
from support.trace import req, tagged


def test_a_claim_lists_all_of_its_own_checks(traced):
    document = Document(traced.reqs(req("R")).ran(*[tagged("R", name=f"test_{n}") for n in range(120)]))
    assert len(document.around("R").select("a[href^='#test_']")) == 120
    assert "test_119 for R" in document.text("test_119")


def test_a_long_list_that_claims_share_is_printed_once(traced):
    traced.reqs(*[req(f"R{n}", test_names=["test_a.py"]) for n in range(3)])
    document = Document(traced.ran(*[case(name=f"test_{n}") for n in range(20)]))
    assert document.rows("R2") == [["test_a.py", "✓ 20 passed · each is in shared list 1"]]
    assert "Named by R0, R1, R2." in document.text("-/list:1")
    assert len(document.page.select("a[href='#test_19']")) == 1
    assert "test_19 in shared list 1" in document.text("test_19")


def test_a_pass_that_has_lapsed_for_one_claim_is_not_green_in_its_list(rig):
    claims = [claim("A"), claim("B"), claim("C", covers=["src/other.py"]), claim("D", covers=["src/other.py"])]
    rig.plan(*claims).in_git().ran(**{f"test_{n}": "pass" for n in range(12)}).ok("build")
    document = Document(rig.forget().write("src/door.py", "2"), previous="site")
    assert document.rows("A")[0][1] == "◐ 12 passed, lapsed · each is in shared list 1"
    assert document.rows("C")[0][1] == "✓ 12 passed · each is in shared list 2"
    assert [outcome for _, outcome in document.rows("-/lists")] == ["◐ lapsed (carried) [1]", "✓ passed (carried) [1]"]
