import os
import sys
import time

import pytest

from proofsite.files.working_tree import WorkingTree
from support import task
from support.receipts import run, writing
from support.records import Rig, cases, claim
from support.trace import BENCH, req

EDITS = [
    (lambda rig: rig.write("src/door.py", "2"), '"src/door.py" changed'),
    (lambda rig: rig.write("src/door2.py", "2"), '"src/door2.py"'),
    (lambda rig: rig.write("tests/test_a.py", "2"), '"tests/test_a.py" changed'),
    (lambda rig: rig.remove("tests/test_a.py"), '"tests/test_a.py"'),
]


@pytest.mark.parametrize(("edit", "change"), EDITS)
@pytest.mark.parametrize("is_committed", [False, True])
def test_a_receipt_shows_that_results_are_older_than_a_file(rig, edit, change, is_committed):
    run(rig.in_git(), rig=cases(one="pass"))
    edit(rig)
    if is_committed:
        rig.commit()
    os.utime(rig.path / "results/rig.xml", (0, time.time() + 60))
    result = rig.run("record")
    assert (result.code, change in result.err, rig.has("proof")) == (1, True, False)
    assert rig.standing().startswith(f"partial {change}")


@pytest.mark.parametrize(("edit", "change"), EDITS)
def test_with_no_receipt_the_times_of_the_files_show_it(rig, edit, change):
    rig.recorded().ran()
    time.sleep(0.02)
    result = edit(rig).run("record")
    assert (result.code, change in result.err) == (1, True)


def test_results_that_were_copied_in_are_as_old_as_they_say(rig):
    rig.write("results/rig.xml", f'<testsuite timestamp="2020-01-01T10:00:00">{cases(one="pass")}</testsuite>')
    assert rig.run("record").code == 1


def test_a_receipt_vouches_for_uncommitted_work_and_in_another_checkout(rig, tmp_path):
    run(rig.in_git().write("src/door.py", "2").write("src/door2.py", ""), rig=cases(one="pass"))
    rig.write("src/other.py", "2").commit()
    rig.git("clone", ".", tmp_path / "other")
    other = Rig(tmp_path / "other")
    for folder in ("results", ".proofsite"):
        (rig.path / folder).rename(other.path / folder)
    assert other.standing() == "verified run"
    other.ok("record")
    assert other.write("src/door.py", "1\n").standing() == 'partial "src/door.py" changed'


def test_a_file_that_changed_during_the_run_bars_a_record_but_takes_nothing_from_the_run(rig):
    edit = "open('src/door_made.py', 'w').close(); import subprocess, sys; subprocess.run(sys.argv[1:])"
    rig.in_git().ok("run", "--", sys.executable, "-c", edit, *writing(rig=cases(one="pass")))
    assert (rig.standing(), rig.run("record").code) == ("verified run", 1)
    assert rig.remove("src/door_made.py").standing() == "verified run"


def test_with_no_git_the_results_behind_a_lapsed_record_have_lapsed_too(rig):
    run(rig.plan(claim()), rig=cases(one="pass"))
    rig.ok("record")
    assert rig.write("src/door.py", "2").standing() == 'partial "src/door.py" changed'
    run(rig, rig=cases(one="pass"))
    assert rig.standing() == "verified run"


def test_results_of_a_commit_that_the_clone_lacks_vouch_for_nothing(rig, tmp_path):
    rig.in_git().git("clone", ".", tmp_path / "other")
    other = Rig(tmp_path / "other")
    other.write("src/door.py", "2").commit()
    run(other, rig=cases(one="pass"))
    for folder in ("results", ".proofsite"):
        (other.path / folder).rename(rig.path / folder)
    assert "this clone lacks their commit" in rig.run("record").err
    assert (rig.has("proof"), rig.standing().split()[0]) == (False, "partial")


def test_a_change_behind_a_link_counts_and_one_of_line_ends_or_mode_does_not(rig):
    (rig.path / "src/door_link.py").symlink_to("other.py")
    run(rig.in_git(), rig=cases(one="pass"))
    (rig.write("src/door.py", "1\r\n").path / "tests/test_a.py").chmod(0o755)
    assert rig.standing() == "verified run"
    assert rig.write("src/other.py", "2").standing() == 'partial "src/door_link.py" changed'


def test_a_commit_that_arrives_during_the_run_is_not_of_its_making(rig):
    commit = "git -c user.name=Test -c user.email=test@example.com commit -qam Pulled"
    rig.in_git().ok(
        "run", "--", "sh", "-c", f'echo 2 > src/door.py; {commit}; "$@"', "-", *writing(rig=cases(one="pass"))
    )
    assert rig.standing() == 'partial "src/door.py" changed'


def stage(traced, name, text):
    write = "import sys, pathlib; pathlib.Path(sys.argv[1]).write_text(sys.argv[2])"
    traced.ok("run", "--name", name, "--", sys.executable, "-c", write, f"results/{name}.csv", text)


LAYERS = {"kind": "validation", "id": "id", "verdicts": BENCH["verdicts"], "layers": ["a", "b"]}


@pytest.mark.parametrize(
    ("source", "header"),
    [
        (LAYERS | {"path": "results/*.csv", "decisive": "b"}, "id,{}"),
        (LAYERS | {"path": "results/{env}.csv"}, "id,{}"),
        (BENCH | {"path": "results/{env}.csv"}, "id,result"),
    ],
)
def test_a_row_that_needs_two_runs_is_not_renewed_by_one(traced, source, header):
    traced.sources(bench=source | {"per_run": True}).reqs(req("R", test_names=["V-1"], covers=["fw.c"]))
    traced.write(".gitignore", "results/").write("results/.keep", "").write("fw.c", "1").commit()
    for name in "ab":
        stage(traced, name, f"{header.format(name)}\nV-1,pass\n")
    traced.write("fw.c", "2").commit()
    stage(traced, "a", f"{header.format('a')}\nV-1,pass\n")
    assert traced.standing("R") == 'partial "fw.c" changed'
    assert "is not recorded" in traced.run("record").err
    assert not traced.has("proof/reqs")
    stage(traced, "b", f"{header.format('b')}\nV-1,pass\n")
    assert traced.standing("R") == "verified run"


def test_shards_that_saw_the_same_files_share_what_changed_since(rig, monkeypatch):
    rig.plan(*[task(name, test_names=[f"test_{name}.py"], covers=["src"]) for name in "abc"]).in_git()
    for name in "abc":
        run(rig, "--name", name, **{name: cases(f"test_{name}", one="pass")})
    index, indexed = WorkingTree.index_of, []
    monkeypatch.setattr(WorkingTree, "index_of", lambda *own: indexed.append(own[1]) or index(*own))
    rig.write("src/door.py", "2\n")
    assert [item["lapse"] for item in rig.items("plan").values()] == ['"src/door.py" changed'] * 3
    assert indexed.count({"src/door.py": "changed"}) == 1
