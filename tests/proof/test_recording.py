import json
import os
import time

import pytest

from support import case, junit, task
from support.receipts import run
from support.records import RECORD, SOURCES, Rig, cases, claim


def lines(rig, name=RECORD):
    return [json.loads(line) for line in rig.read(name).splitlines()]


def test_a_record_has_its_run_and_a_format(rig, monkeypatch):
    commit = rig.in_git().git("rev-parse", "HEAD")
    monkeypatch.setenv("CI_JOB_URL", "https://ci.example.com/jobs/7")
    monkeypatch.delenv("GITHUB_RUN_ID", raising=False)
    run(rig, "--env", "cold room", rig=cases(one="pass"))
    rig.ok("record")
    (name,) = (name for name in rig.files("proof") if name.endswith(".jsonl"))
    subject, entry, *_ = lines(rig, f"proof/{name}")
    assert subject == {"format": 1, "source": "plan", "id": "A", "environment": "cold room"}
    assert (entry["outcome"], entry["commit"], entry["ci_url"]) == ("passed", commit, "https://ci.example.com/jobs/7")
    assert entry["test_files"] == ["tests/test_a.py"]


def test_a_record_is_rewritten_only_if_something_changed_or_it_is_stale(rig, monkeypatch):
    rig.ran(one="pass", two="pass")
    yesterday = time.time() - 86400
    rig.ok("record")
    old = rig.read(RECORD).replace(lines(rig)[1]["date"], time.strftime("%FT%TZ", time.gmtime(yesterday)))
    rig.write(RECORD, old)
    for outcomes in ({"one": "pass", "two": "pass"}, {"one": "pass"}, {"one": "pass", "two": "skip"}):
        assert "Wrote 0 records, left 1 unchanged." in rig.ran(**outcomes).ok("record").err
    assert rig.read(RECORD) == old
    monkeypatch.setenv("SOURCE_DATE_EPOCH", str(int(yesterday) + 91 * 86400))
    assert "Wrote 1 record" in rig.ran(one="pass", two="pass").ok("record").err


def test_only_started_tasks_are_recorded_unless_one_is_named(rig):
    rig.plan(claim(), claim("B", state="open"), claim("C", test_names=["test_c.py"])).ran().ok("record")
    assert sorted(rig.files("proof")) == [".gitattributes", "plan/a.record.jsonl"]
    rig.ok("record", "B")
    assert (rig.has("proof/plan/b.record.jsonl"), rig.standing("B")) == (True, "unverified")
    refused = rig.run("record", "C")
    assert (refused.code, "none of its tests passed or failed" in refused.err) == (1, True)
    assert 'did you mean "A"' in rig.refused("record", "a")
    assert rig.forget().run("record").code == 1


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        (lambda rig: run(rig, code=3, rig=cases(one="pass")), "its run broke"),
        (lambda rig: (run(rig, rig=cases(one="pass")), run(rig, "--name", "other shard", code=3)), "its run broke"),
        (lambda rig: (rig.ran(), run(rig, other=cases("test_b", one="pass"))), "is left over"),
        (lambda rig: rig.plan(claim(covers=["scr/*.py"])).ran(), 'no file matches "scr/*.py"'),
    ],
)
def test_what_cannot_be_believed_is_not_recorded(rig, steps, cause):
    steps(rig)
    result = rig.run("record")
    assert (result.code, cause in result.err, rig.has("proof")) == (1, True, False)


def test_results_that_are_older_than_a_recorded_failure_do_not_replace_it(rig):
    rig.recorded(one="fail").ran()
    os.utime(rig.path / "results/rig.xml", (0, time.time() - 3600))
    assert rig.run("record").code == 1
    assert rig.forget().standing() == "failed"


def test_a_sign_off_proves_only_what_a_person_is_to_check(rig):
    rig.plan(task("A", verification="Inspection"), task("B", verification="hermetic-test"), task("C", "open"))
    rig.sign()
    assert "only a note" in rig.sign(id="B").err
    assert [rig.standing(id) for id in "AB"] == ["verified record", "partial"]
    assert "left 1 unchanged" in rig.sign().err
    for id in "AB":
        rig.sign("--fail", id=id)
        assert rig.standing(id) == "failed"
    rig.sign()
    assert rig.standing() == "verified record"


def test_a_sign_off_lapses_and_replaces_no_failure_of_a_run(rig):
    rig.plan(claim(verification="manual")).sign()
    assert rig.write("src/door.py", "2").standing() == 'partial "src/door.py" changed'
    assert "To renew:   proofsite record A --by NAME --note TEXT" in rig.ok("show", "A").out
    rig.recorded(one="fail").sign()
    assert rig.standing() == "failed"


@pytest.mark.parametrize(
    "arguments", [["A", "--by", "x"], ["A", "--note", "x"], ["A", "--fail"], ["--by", "x", "--note", "x"], ["A", "--by", ""]]
)  # fmt: skip
def test_half_a_sign_off_is_refused(rig, arguments, capsys):
    assert rig.ran().run("record", *arguments).code == 2
    assert not rig.has("proof")


def test_ids_that_would_share_a_file_or_leave_the_folder_each_get_their_own(rig):
    ids = ["a", "A", "../../x", "-n", "$(x) y"]
    rig.plan(*map(claim, ids)).recorded()
    assert len(rig.files("proof/plan")) == len(ids)
    assert {rig.standing(id) for id in ids} == {"verified record"}
    commands = [
        each["message"].partition("is: ")[2] for each in rig.write("src/door.py", "2").findings("changed-since-proof")
    ]
    assert commands[3:] == ["proofsite record -- -n", "proofsite record '$(x) y'"]


def test_tests_whose_file_is_unknown_are_pointed_out(rig):
    rig.plan(claim(test_names=["Doors"])).write("results/rig.xml", junit(case("Doors")))
    assert 'No file is known for the tests of "Doors"' in rig.ok("record").err


@pytest.mark.parametrize(
    ("left", "right", "merged"),
    [
        ({}, {"src/other.py": "2"}, "verified record"),
        ({"src/door.py": "2"}, {}, "verified record"),
        ({"src/door.py": "2"}, {"src/door2.py": "2"}, "partial"),
    ],
)
@pytest.mark.parametrize("has_a_record", [False, True])
def test_two_branches_that_record_one_task_merge_and_vouch_only_for_what_was_tested(
    rig, left, right, merged, has_a_record
):
    rig.write("src/door2.py", "1").in_git()
    if has_a_record:
        rig.recorded().commit()
    for branch, edits in (("left", left), ("right", right)):
        rig.git("switch", "--create", branch, "main")
        for name, content in edits.items():
            rig.write(name, content)
        rig.write(branch, "").commit()
        rig.recorded().commit()
    rig.git("merge", "left")
    assert Rig(rig.path).standing().startswith(merged)
    assert rig.recorded().standing() == "verified record"


def test_a_failure_is_recorded_for_every_task_that_shares_the_test(rig):
    rig.plan(claim(), claim("B"), claim("C", test_names=["test_b.py"])).recorded()
    rig.write("results/rig.xml", junit(cases(one="fail"), cases("test_b", one="pass"))).ok("record", "A")
    assert [rig.forget().standing(id) for id in "ABC"] == ["failed", "failed", "unverified"]


def test_a_sign_off_is_only_for_the_tasks_that_it_names(rig):
    rig.config({"sources": SOURCES | {"rig": SOURCES["rig"] | {"per_run": False}}})
    rig.plan(claim(verification="review"), claim("B", verification="review")).ran(one="fail").sign()
    assert list(rig.files("proof/plan")) == ["a+sign-off.record.jsonl"]
