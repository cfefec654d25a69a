"""What stands under a claim as its proof."""

from proofsite.model.published import PublishedRun
from support import proof
from support.one_file import RUN, Document
from support.receipts import A, B, gated, run
from support.records import RECORD, claim
from support.trace import PLATFORMS, req, tagged


def test_each_check_has_its_outcome_and_origin_in_each_environment(traced):
    traced.sources(unit=PLATFORMS).reqs(req("R", test_names=["test_gone.py"]))
    document = Document(traced.ran(tagged("R"), on="linux").ran(tagged("R", "fail"), on="mac"))
    assert document.rows("R") == [
        ["test_gone.py", "○ no result"],
        ["Tagged tests", "✗ 1 failed, 1 passed"],
        ["test_R in unit › tests.test_a", "✗ failed mac [2] ✓ passed linux [1]"],
    ]
    assert "unit on mac results/mac/j.xml" in document.text("-/2")


def test_an_origin_has_the_commit_and_the_address_of_its_run(project, monkeypatch):
    monkeypatch.delenv("GITHUB_RUN_ID", raising=False)
    monkeypatch.setenv("CI_JOB_URL", "https://ci.example.com/jobs/7")
    commit = gated(project).commit()
    run(project, unit=A + B)
    origin = Document(project, run=PublishedRun(RUN.time, commit)).text("-/1")
    assert origin.endswith(f"commit {commit[:12]} https://ci.example.com/jobs/7")


def test_a_record_names_its_file_and_commit_and_is_not_green_once_it_lapses(rig):
    commit = rig.in_git().git("rev-parse", "HEAD")
    document = Document(rig.recorded())
    assert "✓ verified on a checked record." in document.text("A")
    _, (record, outcome) = document.rows("A")
    assert (record, outcome[:8], outcome[-12:]) == (f"Record {RECORD}", "✓ passed", commit[:12])
    document = Document(rig.write("src/door.py", "2"))
    assert '◐ lapsed as "src/door.py" changed' in document.text("A")
    assert document.page.select("article .ps-verified, .ps-trace .ps-verified") == []


def test_a_recorded_failure_names_every_test(rig):
    rig.ran(**{f"test_{n}": "fail" for n in range(60)}).run("record")
    assert Document(rig.forget()).text("A").count("Failed: ") == 60


def test_a_sign_off_says_who_gave_it(rig):
    rig.plan(claim(verification="inspection", test_names=[])).sign()
    ((who, outcome),) = Document(rig).rows("A")
    assert who.startswith("Sign-off by the test team")
    assert outcome.startswith("✓ passed") and outcome.endswith("Looked at it.")


def test_typed_proof_is_green_only_where_it_verifies(traced):
    traced.reqs(req("W", evidence=[proof()]), req("R", evidence=[proof()])).ran(tagged("R", "fail"))
    document = Document(traced)
    assert document.rows("W") == [["Typed evidence (hermetic-green) a run", "✓ on its word · 2026-01-10"]]
    assert document.rows("R")[-1][1] == "– outweighed by the failure · 2026-01-10"
