from collections import Counter

import pytest

from proofsite.files import text
from support import case, row, task


@pytest.mark.parametrize(
    "config", ["", "sources: {plan: {kind: plan, path: '*/*.json'}, tests: {kind: tests, path: '*/*.xml'}}"]
)
def test_generated_pages_do_not_depend_on_this_runs_results(project, config):
    project.config(config).plan(task(test_names=["test_a.py"])).ok("generate")
    assert "This run's results decide its verdict" in project.read("docs_src/report/plan/s1/t.md")
    for results in (case(), "<cut"):
        project.junit(results).ok("check", "--only", "sync")


def test_an_absent_source_is_an_error_unless_it_is_optional(project):
    project.config("sources: {run: {kind: tests, path: junit.xml}}").ok("generate")
    assert 'no file matches "junit.xml"' in project.refused("build")
    project.config("sources: {run: {kind: tests, path: junit.xml, optional: true}}").ok("build")
    assert "no results in this run" in project.text("report/run/")


def test_an_optional_source_is_never_read_in_part(project):
    project.junit(case()).config("sources: {run: {kind: tests, path: [site_data/junit.xml, e2e.xml], optional: true}}")
    assert 'no file matches "e2e.xml"' in project.refused()


@pytest.mark.parametrize(
    "config", ["", "sources: {l: {kind: ledger, path: '*/*.tsv'}, t: {kind: tests, path: '*/*.xml'}}"]
)
def test_check_reads_each_data_file_once(project, monkeypatch, config):
    project.config(config).ledger(row()).junit(case()).ok("generate")
    reads, opened = Counter(), text.opened
    monkeypatch.setattr(text, "opened", lambda path, name: reads.update([name]) or opened(path, name))
    assert "1 of 1 verified; passed=1" in project.ok("check").out
    assert (reads["site_data/live.tsv"], reads["site_data/junit.xml"]) == (1, 1)
