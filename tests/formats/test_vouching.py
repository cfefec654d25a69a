import os
import shutil
from datetime import UTC, datetime

import pytest

from proofsite.files.receipts import Receipt
from proofsite.formats.vouching import with_receipts
from proofsite.model.facts import Facts, SourceFacts
from proofsite.model.runs import Run
from support import Folder, case, junit, ledger, row, task
from support.growth import assert_linear, lines_of
from support.receipts import RED_B, WRITES, A, B, gated, run, standing, writing


@pytest.mark.verifies("P-6")
def test_an_exit_code_that_no_failure_explains_breaks_the_run(project):
    run(gated(project), j=A + B)
    assert standing(project) == ("verified", "verified", False)
    run(project, code=1, j=A + RED_B)
    assert standing(project) == ("verified", "failed", False)
    run(project, code=3, j=A + B)
    assert standing(project) == ("partial", "partial", True)
    assert "exited with 3" in project.findings("broken-run")[0]["message"]
    run(project, j=A + B)
    assert standing(project) == ("verified", "verified", False)


@pytest.mark.verifies("P-6")
def test_a_signal_breaks_a_run_even_with_a_failure(project):
    run(gated(project), code=137, j=A + RED_B)
    assert standing(project) == ("partial", "failed", True)


def test_a_receipt_joins_files_into_one_run(project):
    run(gated(project), code=1, a=A, b=RED_B)
    assert standing(project) == ("verified", "failed", False)
    run(project, a=A, b=B + "<testcase/>")
    assert standing(project) == ("partial", "partial", True)
    shutil.rmtree(project.path / ".proofsite")
    assert standing(project) == ("verified", "partial", True)


def test_a_file_that_the_last_run_did_not_write_is_left_over_unless_it_is_a_shards(project):
    run(gated(project), a=A, b=B)
    run(project, a=A)
    assert standing(project) == ("verified", "partial", False)
    assert [finding["file"] for finding in project.findings("left-over-file")] == ["results/b.xml"]
    run(project, "--name", "second", b=B)
    assert standing(project) == ("verified", "verified", False)
    run(project, "--env", "windows", code=3, c=A)
    assert standing(project) == ("partial", "verified", True)


def test_a_left_over_pass_does_not_hold_back_a_new_one_and_a_left_over_failure_counts(project):
    run(gated(project), code=1, old=A + RED_B)
    run(project, new=A + B)
    assert standing(project) == ("verified", "failed", False)


def test_a_file_that_was_edited_after_its_run_is_left_over(project):
    run(gated(project), code=1, a=A, b=RED_B)
    project.write("results/b.xml", junit(B))
    assert standing(project) == ("partial", "partial", True)


@pytest.mark.parametrize(("code", "verdict"), [(0, "verified"), (3, "partial"), (137, "partial")])
def test_a_command_answers_for_the_files_that_it_wrote_before_a_source_named_them(project, code, verdict):
    assert "list its results in proofsite.yml" in run(project, code=code, a=A).err
    gated(project).write("results/b.xml", junit(B))
    later = datetime.now(UTC).timestamp() + 60
    os.utime(project.path / "results/b.xml", (later, later))
    assert standing(project) == (verdict, "verified", bool(code))


def test_a_failed_command_that_wrote_nothing_breaks_the_files_that_nothing_vouches_for(project):
    run(gated(project), "--name", "first", a=A)
    project.write("results/b.xml", junit(B))
    assert "wrote no data file" in run(project, code=4).err
    assert standing(project) == ("verified", "partial", True)
    run(project, "--name", "first", a=A + A)
    assert standing(project) == ("verified", "partial", True)
    project.write("results/b.xml", junit(B, B))
    assert standing(project) == ("verified", "partial", False)


def test_a_command_that_passes_and_writes_nothing_does_not_adopt_old_results(project):
    run(gated(project), code=3, j=A + B)
    run(project)
    assert standing(project) == ("partial", "partial", False)


def test_a_receipt_is_void_once_its_files_were_written_again_but_not_once_they_are_gone(project):
    run(gated(project), "--name", "first", a=A)
    run(project, code=1, b=RED_B)
    (project.path / "results/b.xml").unlink()
    assert standing(project) == ("verified", "unverified", True)
    project.write("results/b.xml", junit(B)).write("results/a.xml", junit(A, A))
    assert standing(project) == ("verified", "verified", False)


def test_a_later_command_that_writes_the_same_bytes_takes_the_file_over(project):
    run(gated(project), code=3, j=A + B)
    run(project, "--name", "second", j=A + B)
    assert standing(project) == ("verified", "verified", False)


def test_a_command_that_ran_alongside_does_not_take_a_broken_file_over(project):
    inner = [writing()[0], "-m", "proofsite", "run", "--name", "inner", "--", *writing(3, j=A + B)]
    gated(project).ok("run", "--name", "outer", "--", "sh", "-c", '"$@" || true', "sh", *inner)
    assert standing(project) == ("partial", "partial", True)


def test_a_second_command_under_the_same_name_does_not_wash_the_first(project):
    sources = "sources: {plan: {kind: plan, path: site_data/plan.json}, %s}"
    gated(project).config(sources % "a: {kind: tests, path: results/a.xml}, b: {kind: tests, path: results/b.xml}")
    run(project, code=3, a=A)
    for _ in range(2):
        run(project, b=B)
        assert standing(project) == ("partial", "verified", False)


def test_a_shard_that_crashed_in_another_job_fails_the_check(project, tmp_path):
    job = gated(Folder(tmp_path / "job"))
    run(job, "--name", "2", code=139)
    run(gated(project), "--name", "1", a=A)
    project.plan(task("A", test_names=["test_a.py"]), task("B", "done", "hermetic-green", test_names=["test_b.py"]))
    assert standing(project) == ("verified", "verified", False)
    shutil.copytree(job.path / ".proofsite", project.path / ".proofsite", dirs_exist_ok=True)
    assert standing(project) == ("verified", "partial", True)


def test_a_failed_command_fails_the_check_even_if_its_source_is_optional(project):
    run(gated(project, ", optional: true"), code=2)
    assert project.run("check", "--only", "rules").code == 1


def test_it_works_with_no_config_and_for_any_kind_but_never_changes_committed_pages(project):
    project.ledger(row()).ok("generate")
    command = [writing()[0], "-c", WRITES, "3", "site_data/live.tsv", ledger(row()), "site_data/j.xml", junit(case())]
    assert project.run("run", *command).code == 3
    assert project.verdicts() == {"a": "partial", "test_one": "partial"}
    project.ok("check", "--only", "sync")
    assert project.run("check").code == 1


def test_a_receipt_that_cannot_be_read_is_refused(project):
    run(gated(project), j=A + B)
    (name,) = project.files(".proofsite/receipts")
    assert "newer proofsite" in project.write(f".proofsite/receipts/{name}", {"format": 2, "wrote": []}).refused()
    assert f"{name}: this is not a whole receipt" in project.write(f".proofsite/receipts/{name}", "{").refused()


def test_one_platforms_pass_does_not_wipe_out_anothers_failure(project):
    run(gated(project), "--env", "linux", code=1, j=A + RED_B)
    run(project, "--env", "mac", j=A + B)
    (finding,) = project.findings("broken-run")
    assert 'The command on "linux" exited with 1, and its results are gone or were overwritten.' in finding["message"]


def test_a_shard_that_crashed_is_not_forgotten_when_another_writes_the_old_file(project):
    run(gated(project).write("results/a.xml", junit(A)), "--name", "api", code=134)
    run(project, "--name", "unit", a=A + A)
    assert standing(project) == ("verified", "unverified", True)


def test_a_file_with_no_receipt_is_not_held_against_each_shard():
    def vouch(size):
        files = tuple(f"old{n}.xml" for n in range(size))
        runs = tuple(Run("unit", (file,)) for file in files)
        source = SourceFacts(name="unit", kind="tests", per_run=True, files=files, runs=runs)
        ended = {"format": 1, "environment": "", "started": datetime(2026, 1, 1, tzinfo=UTC), "exit_code": 0}
        receipts = {f"{n}.json": Receipt(name=str(n), wrote={f"{n}.xml": "1"}, **ended) for n in range(size)}
        assert len(with_receipts(Facts("Doors", (source,)), receipts, {}, ()).sources[0].runs) == size

    assert_linear(vouch, 30, lines_of)


@pytest.mark.parametrize("code", [124, 127])
def test_no_failure_explains_a_timeout_or_a_command_that_could_not_start(project, code):
    run(gated(project), code=code, j=A + RED_B)
    assert standing(project) == ("partial", "failed", True)
