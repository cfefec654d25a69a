import os
import pty
import signal
import subprocess
import sys

import pytest

from support import PROOFSITE, wait_for
from support.receipts import A, B, gated, run, standing, writing

# Notes each signal, and ends well a moment after the first.
LISTENS = """
import signal, time
seen = []
for sign in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
    signal.signal(sign, lambda number, frame: seen.append(number))
open("ready", "w").close()
while not seen:
    time.sleep(0.01)
time.sleep(0.3)
open("seen", "w").write(str(seen))
"""
LISTENING = [*PROOFSITE, "run", "--", sys.executable, "-c", LISTENS]


def test_input_output_arguments_and_exit_code_pass_through(project):
    script = 'cat; echo "$1 $2"; echo warning >&2; mkdir site_data; echo x > site_data/a.csv; exit 7'
    done = project.spawn(*PROOFSITE, "run", "sh", "-c", script, "sh", "--name", "a  b", input="in\n")
    assert (done.returncode, done.stdout, done.stderr) == (7, "in\n--name a  b\n", "warning\n")


def test_a_command_that_cannot_start_is_a_broken_run(project):
    run(gated(project), j=A + B)
    result = project.run("run", "--", "no-such-runner")
    assert (result.code, "no-such-runner: it cannot be run" in result.err) == (127, True)
    assert standing(project) == ("partial", "partial", True)


def test_death_by_a_signal_is_reported_as_a_shell_does(project):
    assert project.run("run", "--", "sh", "-c", "kill -TERM $$").code == 128 + signal.SIGTERM


@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_is_forwarded_and_breaks_the_run_even_if_the_command_ends_well(project, sign):
    run(gated(project), j=A + B)
    with subprocess.Popen(LISTENING, cwd=project.path, start_new_session=True) as process:
        wait_for(lambda: project.has("ready"))
        process.send_signal(sign)
    assert (process.returncode, project.read("seen")) == (0, f"[{int(sign)}]")
    assert standing(project) == ("partial", "partial", True)


def test_ctrl_c_in_a_terminal_reaches_the_command_once(project):
    terminal, own_side = pty.openpty()
    takes_the_terminal = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"
    with subprocess.Popen([sys.executable, "-c", takes_the_terminal, *LISTENING], cwd=project.path, stdin=own_side):
        wait_for(lambda: project.has("ready"))
        os.write(terminal, b"\x03")
    os.close(terminal)
    os.close(own_side)
    assert project.read("seen") == f"[{int(signal.SIGINT)}]"


def test_a_run_that_is_killed_along_with_proofsite_is_broken(project):
    command = [*PROOFSITE, "run", "--", "sh", "-c", '"$@"; kill -KILL 0', "sh", *writing(j=A + B)]
    assert gated(project).spawn(*command, start_new_session=True).returncode == -signal.SIGKILL
    assert standing(project) == ("partial", "partial", True)
    run(project, j=A + B)
    assert standing(project) == ("verified", "verified", False)
