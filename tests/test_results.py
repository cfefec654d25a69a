"""JUnit XML and CTRF."""

import pytest

from proofsite.formats import junit as junit_reader
from proofsite.formats.runner_text import duration
from support import case, junit


def statuses(project):
    return project.export()["sources"][0]["statuses"]


@pytest.mark.parametrize(
    ("inside", "attributes", "status"),
    [
        ("", "", "passed"),
        ("<failure/>", 'status="run"', "failed"),
        ("<skipped/><failure/>", "", "failed"),
        ("<failure/><error/><skipped/>", "", "error"),
        ("<rerunFailure/>", "", "failed"),
        ("<rerunError/>", "", "error"),
        ("<flakyFailure><stackTrace>x</stackTrace></flakyFailure>", "", "passed"),
        ("<system-out>error failure</system-out>", "", "passed"),
        ("", 'status="notrun"', "skipped"),
        ("", 'status="disabled"', "skipped"),
        ("", 'status="run" result="suppressed"', "skipped"),
        ("", 'status="FAILED"', "failed"),
        ("", 'status="fail" result="completed"', "failed"),
    ],
)
def test_outcomes(project, inside, attributes, status):
    assert statuses(project.junit(f'<testcase name="a" {attributes}>{inside}</testcase>')) == {status: 1}


def test_an_unknown_status_is_not_a_pass(project):
    assert 'unknown status "exploded"' in project.junit(case(attributes='status="exploded"')).refused()


def test_every_case_counts_whatever_the_headers_say(project):
    project.write(
        "site_data/junit.xml",
        '<testsuite tests="1" failures="0"><testcase/><error message="no class"/>'
        '<testsuite name="chrome"><testsuite name="login"><testcase name="a"/></testsuite></testsuite>'
        '<testsuite name="safari"><testsuite name="login"><testcase name="a"><failure/></testcase></testsuite></testsuite>'
        "</testsuite>",
    )
    assert project.verdicts() == {
        "(unnamed)": "verified",
        "(suite error)": "failed",
        "chrome::login::a": "verified",
        "safari::login::a": "failed",
    }


def test_runs_of_one_test_are_one_item_and_the_worst_wins(project):
    project.junit(case(), case(child="failure"), case())
    assert (project.verdicts(), statuses(project)) == ({"test_one": "failed"}, {"passed": 2, "failed": 1})
    assert project.rule_counts() == {"failed": 1}


def test_messages_are_published_without_colour_or_paths_and_output_is_not(project):
    message = f"&#27;[31mexpected 2\x1b[0m #x1B[1min {project.path}/a.py\x00" + "!" * 2000
    project.junit(
        f'<testcase name="a"><properties><property name="k" value="SECRET"/></properties>'
        f'<failure message="{message}">SECRET</failure><system-err>SECRET</system-err></testcase>'
    ).ok("build")
    assert "expected 2 in a.py" in project.text("report/tests/all/a/")
    everything = b"".join(project.files("site").values())
    assert not any(text.encode() in everything for text in ("SECRET", str(project.path), "!" * 600))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_chunk_borders(project, monkeypatch, encoding):
    text = '\n<?xml version="1.0" encoding="utf-8"?>' + junit(case(name="déjà &#27;[0m&amp; vu"))
    project.write("site_data/junit.xml", text.encode(encoding))
    for size in range(len(text.encode(encoding)) - 2 * 60, len(text.encode(encoding)), 2):
        if encoding != "cp1252" or size > text.index("é"):
            monkeypatch.setattr(junit_reader, "_CHUNK", max(size, 8))
            assert list(project.items()) == ["déjà & vu"]


def test_a_file_cut_off_anywhere_is_refused(project):
    text = junit(case(), case(child="failure"))
    for length in range(0, len(text), 7):
        assert "site_data/junit.xml" in project.write("site_data/junit.xml", text[:length]).refused()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE a [<!ENTITY x "y">]><testsuite name="&x;"/>', "entities"),
        ('<!DOCTYPE a [<!ENTITY x SYSTEM "other.txt">]><testsuite>&x;</testsuite>', "entities"),
        ("<coverage/>", "not JUnit"),
        ("<testsuite>" * 201, "limit of 200"),
        ("<testsuite>\n<<<<<<< HEAD\n</testsuite>", "junit.xml:2: it holds merge-conflict markers"),
    ],
)
def test_refusals(project, text, message):
    assert message in project.write("site_data/junit.xml", text).refused()


@pytest.mark.parametrize(
    ("text", "seconds"), [("1,200.5", 1200.5), ("0,25", 0.25), ("2s", 2), ("", None), ("NaN", None), ("-1", None)]
)
def test_durations(text, seconds):
    assert duration(text) == seconds


@pytest.mark.parametrize("suite", ["Shop > Cart", ["Shop", "Cart"]])
def test_ctrf_of_both_generations(project, suite):
    words = ("passed", "failed", "skipped", "pending", "other")
    tests = [{"name": word, "status": word, "suite": suite, "stdout": ["SECRET"]} for word in words]
    project.write("site_data/ctrf.json", {"results": {"summary": {"passed": 5}, "tests": tests}})
    assert statuses(project) == {"passed": 1, "failed": 1, "skipped": 3}
    assert {item["group"] for item in project.items().values()} == {"Shop > Cart"}
    assert "SECRET" not in project.ok("export").out
