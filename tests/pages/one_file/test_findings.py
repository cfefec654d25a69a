"""Findings and waivers."""

from datetime import date

from proofsite.pages.one_file.findings import numbered, waiver_rows
from proofsite.pipeline import open_project
from support import row
from support.growth import assert_linear
from support.one_file import Document
from support.shapes import report_of, with_areas


def waiver(id, until):
    return {"rule": "failed", "id": id, "reason": "Known.", "until": until}


def test_each_waiver_says_whether_it_is_in_use_or_has_ended(project):
    waivers = [
        waiver("a", "2027-06-30"),
        waiver("b", "2026-12-31"),
        waiver("c", "2027-06-30"),
        waiver("c", "2026-01-01"),
    ]
    document = Document(project.ledger(row("a", "fail"), row("b", "fail"), row("c")).config({"waivers": waivers}))
    assert document.rows("-/waivers") == [
        ["failed a", "Known.", "In use. Ends on 2027-06-30 Covers #1"],
        ["failed b", "Known.", "Ended on 2026-12-31 No longer covers #2"],
        ["failed c", "Known.", "Not in use. Ends on 2027-06-30"],
        ["failed c", "Known.", "Ended on 2026-01-01"],
    ]
    assert document.text("-/finding:1").endswith("Waived until 2027-06-30: Known.")
    assert document.text("-/finding:2").endswith("Its waiver ended on 2026-12-31: Known.")
    assert "failed #1 (waived)" in document.text("a") and "(waived)" not in document.text("b")
    assert "2 items failed" in document.text("-/summary")


def test_a_rule_that_is_turned_off_is_named(project):
    document = Document(project.ledger(row("a", "fail")).config({"rules": {"failed": "off"}}))
    assert "Turned off by the project: failed." in document.text("-/findings")
    assert "The project has turned off 1 rule." in document.text("-/summary")


def test_a_waiver_by_group_is_not_held_against_each_finding(project):
    def list_waivers(size):
        waivers = [
            {"rule": "failed", "group": f"Area{n}", "reason": "Known.", "until": "2027-06-30"} for n in range(size)
        ]
        findings = numbered(report_of(with_areas(project, size, "fail", waivers=waivers)))
        rows = waiver_rows(open_project(project.path).config, findings, date(2026, 1, 1))
        assert [len(each.findings) for each in rows] == [8] * size

    assert_linear(list_waivers, 25)
