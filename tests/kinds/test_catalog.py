"""A new kind is one folder and one line."""

import pytest

from proofsite.kinds.catalog import KINDS
from support import inspections


@pytest.fixture
def project(project):
    KINDS.append(inspections.KIND)
    project.write(
        "welds.csv", "weld,result,inspectors,address\nw1,ok,Kit team;Lab,SECRET\nw2,ok,Lab,\nw3,cracked,Lab,\n"
    )
    yield project.config(CONFIG)
    KINDS.remove(inspections.KIND)


CONFIG = """
hide_fields: address
sources:
  welds: {kind: inspections, path: welds.csv, id: weld, status: result, verdicts: {verified: ok, failed: cracked}, quorum: 2}
"""


def test_a_registered_kind_has_its_options_verdicts_rule_and_pages(project):
    assert project.verdicts() == {"w1": "verified", "w2": "partial", "w3": "failed"}
    assert [finding["id"] for finding in project.findings("second-look")] == ["w2"]
    assert project.config(CONFIG.replace("quorum: 2", "quorum: 1")).verdicts()["w2"] == "verified"
    project.config(CONFIG).ok("build", "--strict")
    assert "1 of 3 inspections verified" in project.text("report/")
    assert "Seen by Kit team Lab" in project.text("report/welds/all/w1/")
    assert not any(b"SECRET" in content for content in project.files("site").values())


def test_shared_code_serves_it_with_no_change(project):
    project.write("README.md", "So <!-- proofsite: count welds partial -->?<!-- /proofsite -->").ok("generate")
    assert "-->1<!--" in project.read("README.md")
    assert "quorum" in project.ok("schema").out
    assert "write a whole number" in project.config(CONFIG.replace("quorum: 2", "quorum: two")).refused()
    assert "use the kind inspections" in project.config(CONFIG.replace("kind: inspections", "kind: ledger")).refused()
    project.config(CONFIG).ok("build")
    project.write("welds.csv", "weld,result,inspectors\nw1,ok,Lab\n")
    assert "Weakened (1)" in project.ok("diff", "site").out


def test_its_own_field_is_hidden_though_no_hiding_code_knows_of_it(project):
    project.config(CONFIG.replace("hide_fields: address", "hide_fields: inspectors")).ok("build")
    assert project.verdicts()["w1"] == "verified"
    assert not any(b"Kit team" in content for content in project.files("site").values())


def test_a_verdict_with_no_next_step_is_not_called_the_best(project):
    project.ok("build")
    assert "best verdict" in project.text("report/welds/all/w1/")
    assert "What would raise it" not in project.text("report/welds/all/w2/")
