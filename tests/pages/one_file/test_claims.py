"""What is told of a claim besides its proof."""

from support.one_file import Document
from support.trace import PLATFORMS, req, tagged


def test_a_claim_has_its_text_status_parents_and_fields(traced):
    traced.reqs(req("P"), req("R", "P", "typo", title="Opens", text="Within *1 s*.", status="approved", owner="Pump"))
    text = Document(traced.ran(tagged("R"))).text("R")
    assert text.startswith("R Opens Within 1 s. ✓ verified by this run.")
    assert "Status approved Parents ✓ P, typo (not found) Fields owner: Pump" in text


def test_every_child_is_listed(traced):
    document = Document(traced.sources().reqs(req("P"), *[req(f"C{n}", "P") for n in range(150)]))
    assert len(document.around("P").select("dd a[href^='#C']")) == 150


def test_an_environment_that_is_needed_and_missing_comes_first(traced):
    traced.sources(unit=PLATFORMS).reqs(req("R", environments=["linux", "mac"])).ran(tagged("R"), on="linux")
    assert "Where ○ needed, and no result mac ✓ passed linux" in Document(traced).text("R")
