import json

import pytest

from support import Folder, row
from support.branches import BRANCH, add_to_branch, merge, published
from support.records import Rig
from support.runs import remember, weakened
from support.stored import SAMPLES, stored_json


def copy_of(sample, project):
    for name, content in Folder(SAMPLES / sample).files().items():
        project.write(name, content)
    return project


@pytest.fixture
def remote(tmp_path, project):
    remote = Folder(tmp_path / "remote.git")
    remote.git("init", "--bare", "--initial-branch=main")
    project.commit()
    project.git("remote", "add", "origin", remote.path)
    return remote


def on_branch(remote):
    return json.loads(remote.git("show", f"{BRANCH}:report/report.json"))


@pytest.mark.verifies("P-29")
def test_a_publish_over_a_site_of_the_first_release_keeps_its_history_and_adds_no_change(project, remote):
    stored = stored_json(SAMPLES / "1/report.json")
    add_to_branch(remote, "report/report.json", stored)
    merge(copy_of("1", project))
    project.ok("publish")
    report = on_branch(remote)
    assert report["format"] == 2
    assert report["history"]["runs"][:-1] == stored["history"]["runs"]
    assert report["history"]["trails"] == stored["history"]["trails"]


def test_a_new_format_alone_is_no_run_and_leaves_a_release_as_it_was_frozen(project, remote):
    merge(project, row("a"))
    project.ok("publish", "--release", "1.0")
    site, before = published(remote), on_branch(remote)
    for name in ("report/report.json", "releases/1.0/report.json"):
        assert site.read(name).startswith('{"format":2,')
        add_to_branch(remote, name, site.read(name).replace('{"format":2,', '{"format":1,'))
    frozen = published(remote).files("releases")
    project.ok("publish", "--release", "1.0")
    assert on_branch(remote) == before
    assert published(remote).files("releases") == frozen
    assert "1.0" in published(remote).page("report/-/releases/", site=".").text
    project.git("fetch", "origin")
    assert "Weakened (1)" in project.ledger(row("a", "none")).ok("diff", "release:1.0").out
    assert "weakened" in project.run("check", "--only", "rules", "--against", "release:1.0").out


def test_a_report_that_is_only_marked_is_written_back_in_todays_format(project, remote):
    stored = stored_json(SAMPLES / "1/report.json")
    add_to_branch(remote, "report/report.json", stored)
    merge(project, row("a", "nonsense"))
    project.refused("publish")
    report = on_branch(remote)
    assert (report["format"], report["items"]) == (2, stored["items"])
    assert report["history"]["runs"][-1]["unreported"]


def test_a_hidden_gate_of_the_first_release_is_known_by_its_key(project):
    copy_of("1-gates", project).write("old.json", project.read("report.json"))
    assert weakened(project) == []
    project.write("plan.yml", project.read("plan.yml").replace("[test_latch.py]", "[]"))
    before = stored_json(SAMPLES / "1-gates/report.json")
    before["items"][0] |= {"verdict": "partial", "broken": []}
    assert "Its gate lost 1 of its 1 names" in weakened(project.write("old.json", before))[0]


@pytest.mark.parametrize("format", [1, 2])
def test_a_column_that_is_named_like_a_gate_is_none(project, format):
    remember(project.mapped("r.csv", "id,result,test_names\na,fail,test_a.py\n"))
    project.write("old.json", project.export() | {"format": format})
    assert weakened(project.write("r.csv", "id,result,test_names\na,pass,test_a.py\n")) == []


@pytest.mark.verifies("P-29")
@pytest.mark.parametrize("shape", ["hashed-records", "files-by-claim"])
def test_the_first_shapes_of_records_and_kept_results_still_hold_and_lapse(tmp_path, shape):
    rig = copy_of("1-proof", Rig(tmp_path))
    previous = ("--previous", SAMPLES / "1-early-proof" / shape)
    assert [rig.standing(id, *previous) for id in ("slow", "slow-red")] == ["verified record", "failed"]
    rig.write("src/soak.test.js", "changed")
    assert rig.standing("slow", *previous).startswith("partial")


@pytest.mark.parametrize("damage", [{"items": 1}, {"items": [1]}, {"kept": {"sources": [{"claims": [{"tests": 1}]}]}}])
def test_damage_to_a_report_of_format_1_is_named(project, damage):
    project.ledger(row()).write("old.json", stored_json(SAMPLES / "1/report.json") | damage)
    assert "not a whole proofsite report" in project.refused("diff", "old.json")
