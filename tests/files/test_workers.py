import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from support import row, wait_for
from support.trace import PLATFORMS, left_out, req, tagged

# In a process of its own, since a pool is not forked beside a test runner's threads. It claims four cores.
ON_FOUR_CORES = """
import os, signal, sys, time
os.sched_getaffinity = lambda pid: {0, 1, 2, 3}
from proofsite.model.problems import InputError, refusal
from proofsite.files.workers import for_each
parent = os.getpid()
"""


def python(script):
    return [sys.executable, "-c", ON_FOUR_CORES + script]


def is_running(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text(encoding="utf-8")
    except (FileNotFoundError, ProcessLookupError):
        return False


def test_other_processes_do_the_jobs_and_every_answer_comes_back_in_order(project):
    script = """
answers = for_each(range(2345), lambda job: (job, os.getpid()) if job % 7 else None)
print([job for job, _ in answers] == [job for job in range(2345) if job % 7], sum(pid != parent for _, pid in answers) > 1000)
"""
    assert project.spawn(*python(script), check=True).stdout == "True True\n"


@pytest.mark.parametrize(("command", "folder"), [("build", "site"), ("generate", "docs_src")])
def test_a_command_on_several_cores_writes_every_page(project, command, folder):
    project.ledger(*(row(f"e{n}") for n in range(2100)))
    project.spawn(*python("from proofsite.cli.main import main; main()"), command, check=True)
    assert sum("/d/e" in name for name in project.files(folder)) == 2100


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ('raise refusal("a.md", "it fails", "mend it")', "a.md: it fails; mend it"),
        ("os._exit(0)", "a worker process was killed"),
    ],
)
def test_a_fault_in_a_worker_stops_the_command(project, fault, message):
    script = f"""
def work(job):
    if job == 1500 and os.getpid() != parent:
        {fault}
try:
    for_each(range(2000), work)
except (InputError, ChildProcessError) as error:
    print(error)
"""
    assert project.spawn(*python(script), check=True).stdout == f"{message}\n"


def test_workers_end_when_their_parent_is_killed():
    script = """
def work(job):
    if os.getpid() != parent:
        os.write(1, b"%d\\n" % os.getpid())
        time.sleep(200)
for_each(range(2000), work)
"""
    with subprocess.Popen(python(script), stdout=subprocess.PIPE) as parent:
        workers = [int(parent.stdout.readline()) for _ in range(4)]
        assert all(map(is_running, workers))
        parent.send_signal(signal.SIGKILL)
    wait_for(lambda: not any(map(is_running, workers)), tries=400)


def test_a_second_ctrl_c_leaves_no_worker_behind(project):
    script = """
import multiprocessing
def work(job):
    if job == 100:
        for pause in (0.2, 0.5):
            os.kill(parent, signal.SIGINT)
            time.sleep(pause)
try:
    for_each(range(2000), work)
except KeyboardInterrupt:
    print(multiprocessing.active_children())
    os._exit(0)
"""
    assert project.spawn(*python(script), check=True).stdout == "[]\n"


# Prints each process that parses a file.
TELLING_PARSER = """
from proofsite.cli.main import main
from proofsite.formats.runners import junit
parse = junit._parse
junit._parse = lambda *arguments: print("parent" if os.getpid() == parent else "worker", file=sys.stderr) or parse(*arguments)
main()
"""
PADDING = f"<system-out>{'x' * 1_100_000}</system-out>"


def large_files(traced):
    traced.sources(unit=PLATFORMS).reqs(req("R-1"), req("R-2"), req("R-3"))
    traced.ran(tagged("R-1"), tagged("R-2", "skip"), left_out("test_é", "R-3"), PADDING, on="linux")
    traced.ran(tagged("R-1"), tagged("R-2", "fail"), PADDING, on="macos")
    dated = '<testcase classname="c" name="n" time="1.5" timestamp="2024-05-06T07:08:09"/>'
    crashed = '<testcase classname="c" name="m"><failure>panic: nil map</failure></testcase>'
    return traced.ran(dated, crashed, PADDING, on="windows")


@pytest.mark.parametrize("format", ["json", "trace"])
def test_large_files_that_workers_parse_come_to_the_same(traced, format):
    in_workers = large_files(traced).spawn(*python(TELLING_PARSER), "export", "--format", format)
    alone = traced.spawn(
        *python(f"os.sched_getaffinity = lambda pid: [0]{TELLING_PARSER}"), "export", "--format", format
    )
    assert (in_workers.stderr.count("worker"), alone.stderr.count("parent")) == (3, 3)
    if format == "json":
        assert json.loads(in_workers.stdout)["items"] == json.loads(alone.stdout)["items"]
        assert "broken-run" in in_workers.stdout
    else:
        assert in_workers.stdout == alone.stdout
        assert "test_é,linux,skipped" in alone.stdout


def test_each_large_file_that_is_cut_off_is_named(traced):
    large_files(traced)
    for environment in ("linux", "windows"):
        name = f"results/{environment}/j.xml"
        traced.write(name, (traced.path / name).read_text(encoding="utf-8")[:-30])
    result = traced.spawn(*python(TELLING_PARSER), "check")
    assert (result.returncode, result.stderr.count("worker"), result.stderr.count("is cut off")) == (2, 3, 2)
    assert "macos" not in result.stderr


def test_a_process_that_may_have_no_children_does_the_work_itself(project):
    script = """
import multiprocessing
from proofsite.files.workers import in_background
def build():
    with in_background(print):
        print(len(for_each(range(2000), str)))
multiprocessing.get_context("fork").Process(target=build, daemon=True).start()
multiprocessing.active_children()[0].join()
"""
    done = project.spawn(*python(script))
    assert (done.stdout, done.stderr) == ("2000\n", "")


def test_work_in_the_background_is_left_undone_if_the_system_has_no_process_for_it(project):
    script = """
from proofsite.files.workers import in_background
def refuse():
    raise BlockingIOError
os.fork = refuse
with in_background(print):
    print("built")
"""
    done = project.spawn(*python(script))
    assert (done.stdout, done.stderr) == ("built\n", "")
