"""The summary gives bad news first."""

import json

import pytest

from proofsite.model.published import PublishedRun
from support import Folder, case, proof, row, task
from support.one_file import COMMIT, RUN, Document, words
from support.receipts import A, B, gated, run
from support.trace import UNIT, req, tagged


def headline(document):
    notice = document.around("-/summary").p
    return notice["class"][1], words(notice)


@pytest.mark.parametrize(
    ("outcome", "style", "start"),
    [
        ("pass", "ps-verified", "No item failed, and every one that counts is verified."),
        ("skip", "ps-partial", "No item failed, but 2 of 2 are not verified."),
        ("fail", "ps-failed", "✗ 2 items failed: 1 in reqs, 1 in unit."),
    ],
)
def test_the_first_line_says_whether_anything_failed(traced, outcome, style, start):
    shown_style, text = headline(Document(traced.reqs(req("R")).ran(tagged("R", outcome))))
    assert (shown_style, text[: len(start)]) == (style, start)


def test_nothing_to_count_is_not_green(project):
    document = Document(project.ledger(row(camera="false")))
    assert headline(document) == ("ps-partial", "There is nothing to count, so nothing is proven.")


def test_local_changes_take_the_green_from_the_headline(project):
    assert headline(Document(project.ledger(row())))[0] == "ps-verified"
    assert headline(Document(project, run=PublishedRun(RUN.time, COMMIT, modified=True)))[0] == "ps-partial"


def test_every_failure_is_listed(project):
    document = Document(project.ledger(*[row(f"r{n}", "fail") for n in range(250)]))
    assert len(document.rows("-/failures")) == len(document.rows("-/findings")) == 250


def test_the_bases_are_counted_and_typed_evidence_is_a_reservation(traced):
    document = Document(traced.reqs(req("R"), req("W", evidence=[proof()])).ran(tagged("R")))
    assert "1 by this run, 0 on checked records, 1 on their word" in document.rows("-/summary")[0][2]
    assert "Typed evidence is the basis of 1 verified claim: W." in document.text("-/summary")
    assert headline(document)[0] == "ps-partial"


def test_a_broken_run_is_told_and_none_of_its_passes_is_green(project):
    run(gated(project), code=3, unit=A + B)
    document = Document(project)
    assert "A run broke." in document.text("-/summary") and "exited with 3" in document.text("-/summary")
    assert "the run broke" in document.text("-/1")
    assert document.page.select("article .ps-verified, .ps-items .ps-verified, .ps-trace .ps-verified") == []


def test_an_absent_source_is_named(traced):
    document = Document(traced.sources(unit=UNIT | {"optional": True}).reqs(req("R")))
    assert "Absent: the optional source unit has no results in this run." in document.text("-/summary")


def test_a_carried_source_has_the_commit_and_date_of_its_run(rig):
    commit = rig.in_git().git("rev-parse", "HEAD")
    rig.ran().ok("build")
    day = json.loads(rig.read("site/report/report.json"))["history"]["runs"][0]["time"][:10]
    document = Document(rig.forget(), previous="site")
    told = (
        f"Carried: rig has no results in this run. Those here are from its last run: of {day}, at commit {commit[:12]}."
    )
    assert told in document.text("-/summary")
    assert "✓ passed (carried) [1]" in document.text("A")
    assert "An earlier run" in document.text("-/1")
    assert headline(document)[0] == "ps-partial"


def test_results_of_another_commit_are_told(project):
    commit = gated(project).commit()
    run(project, unit=A + B)
    assert "Another commit: the results in [1]" in Document(project).text("-/summary")
    assert "Another commit" not in Document(project, run=PublishedRun(RUN.time, commit)).html


def test_results_with_no_receipt_are_not_taken_for_those_of_the_commit(traced):
    document = Document(traced.reqs(req("R")).ran(tagged("R")))
    assert "Unknown commit: no receipt names the commit that was tested for results in unit." in document.text(
        "-/summary"
    )
    assert "which commit was tested is not known" in document.text("-/1")


@pytest.mark.parametrize("change", ["data above", "new record", "none"])
def test_proof_that_the_commit_lacks_is_a_local_change(project, change):
    inner = Folder(project.path / "inner").config({"sources": {"reqs": {"kind": "requirements", "path": "../r.yml"}}})
    project.write("r.yml", "- {id: R, verification: review}").commit()
    inner.ok("record", "R", "--by", "the test team", "--note", "Read it.")
    if change != "new record":
        project.commit()
    if change == "data above":
        project.write("r.yml", "- {id: R, verification: review, owner: us}")
    text = inner.write("notes.txt", "").ok("export", "--format", "html").out
    assert ("Made with local changes" in text, "ps-notice ps-verified" in text) == (change != "none", change == "none")


def test_it_tells_of_another_day_of_a_dark_system_and_of_a_failures_message(project):
    project.plan(task("A", "done", proof()), status="broken in the field", dark=True, dark_blocker="No power.")
    project.junit(case(child='failure message="It burnt."'))
    text = project.ok("export", "--format", "html", "--today", "2020-01-01").out
    assert all(part in text for part in ("ages as of 2020-01-01", "broken in the field", "No power."))
    assert "It burnt." in text.partition('id="-/failures"')[2].partition("</section>")[0]
