import json

import pytest

from support import REPOSITORY, row, served
from support.runs import rebuild


def test_an_earlier_report_comes_from_a_folder_a_file_a_git_ref_or_a_url(project):
    rebuild(project.ledger(row()))
    project.git("init", "--initial-branch=pages", "site")
    project.git("-C", "site", "add", "report/report.json")
    project.git("-C", "site", "commit", "-m", "Pages")
    project.commit()
    project.git("fetch", "./site", "pages:pages")
    project.ledger(row(level="none"))
    with served(project.path) as url:
        for place in ("site", "site/report/report.json", "pages", f"{url}/site", f"{url}/site/report/report.json"):
            assert "Weakened (1)" in project.ok("diff", place).out
        assert "cannot be fetched" in project.refused("diff", f"{url}/nowhere/")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:200], "not a whole proofsite report"),
        (lambda text: text.replace('"format":1', '"format":2', 1), "format 2"),
        (lambda text: text.replace("report/ledger/d/a/", "report/../../escape/"), "not an address inside a site"),
        (
            lambda text: text.replace(
                '"trails":[]', '"trails":[{"source":"s","group":"g","id":"i","steps":[{"run":9}]}]'
            ),
            "a run",
        ),
        (
            lambda text: text.replace(
                '"trails":[]', '"trails":[{"source":"s","group":"g","id":"i","steps":[{"run":0}]}]'
            ),
            "a step",
        ),
    ],
)
def test_history_is_never_reset_silently(project, damage, message):
    rebuild(project.ledger(row()))
    project.write("old.json", damage(project.read("site/report/report.json")))
    assert message in project.refused("build", "--previous", "old.json")
    assert "no file, folder or git ref" in project.refused("build", "--previous", "typo")


def test_a_stored_report_and_config_of_format_1_open_whole(project):
    samples = REPOSITORY / "tests/formats/1"
    for path in samples.iterdir():
        project.write(path.name, path.read_bytes())
    stored = json.loads(project.read("report.json"))["history"]
    project.ok("build", "--previous", "report.json")
    carried = json.loads(project.read("site/report/report.json"))["history"]
    assert carried["runs"][: len(stored["runs"])] == stored["runs"]
    assert (carried["trails"], carried["lost_groups"]) == (stored["trails"], stored["lost_groups"])
    assert all(stored[key] for key in ("trails", "lost_groups", "dormant_findings", "pages"))


def test_a_report_with_a_kind_from_a_later_release_is_refused(project):
    project.write("old.json", project.ledger(row()).ok("export").out.replace('"kind": "ledger"', '"kind": "risks"'))
    assert 'unknown kind "risks"; upgrade' in project.refused("diff", "old.json")


def test_a_failure_that_a_stored_report_of_format_1_holds_is_still_held(project):
    for path in (REPOSITORY / "tests/formats/1-gates").iterdir():
        project.write(path.name, path.read_bytes())
    stored, now = json.loads(project.read("report.json")), project.export("--previous", "report.json")
    assert [item["verdict"] for item in stored["items"]] == ["failed", "unverified"]
    assert (now["items"], now["history"]) == (stored["items"], stored["history"])
