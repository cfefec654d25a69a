"""A new format is one file and one line."""

import pytest

from proofsite.formats.catalog import FORMATS
from support import case, rig_log, task


@pytest.fixture
def project(project):
    FORMATS.append(rig_log.FORMAT)
    yield project.write("site_data/night.rig", "RIG LOG\nPASS Latch opens\nFAIL Latch closes\nPASS Motor turns\n")
    FORMATS.remove(rig_log.FORMAT)


def test_a_registered_format_is_recognised_and_its_results_reach_their_gates(project):
    project.junit(case()).plan(task("latch", test_names=["Latch"]), task("motor", test_names=["Motor", "test_a.py"]))
    assert project.verdicts("plan") == {"latch": "failed", "motor": "verified"}
    project.ok("build", "--strict")
    assert "What rests on it ✗ failed latch" in project.text("report/tests/latch/closes/")
    assert "3 of 4 tests are verified" in project.text("report/tests/")


def test_it_adds_its_own_keys_to_the_sources_of_its_kind(project):
    config = "sources: {night: {kind: tests, path: '*/*.rig', pass_word: %s}}"
    assert 'night.rig:2: unknown word "PASS"' in project.config(config % "OK").refused()
    assert project.config(config % "PASS").verdicts() == {"opens": "verified", "closes": "failed", "turns": "verified"}
    assert "pass_word" in project.ok("schema").out


def test_a_format_gets_files_with_its_ending_that_would_otherwise_pass_for_notes(project):
    project.write("site_data/day.log", "RIG LOG\nFAIL Hinge swings\n").write("site_data/build.log", "Compiling\n")
    assert project.verdicts()["swings"] == "failed"


def test_a_format_with_endings_is_asked_about_no_other_file(project):
    assert "x.csv: this is not a native" in project.write("site_data/x.csv", "RIG LOG\nFAIL a b\n").refused()
