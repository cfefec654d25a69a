"""Killing a command at each of its writes."""

import os
import signal
import sys

# Runs a command, and dies just before its Nth change to the disk or start of git.
DYING = """
import os, sys
from proofsite.cli.main import main
left, how = int(sys.argv.pop(1)), int(sys.argv.pop(1))
def count(event, arguments):
    global left
    if event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "subprocess.Popen") or (event == "open" and arguments[2] & os.O_WRONLY):
        left -= 1
        if left == 0:
            os.kill(os.getpid(), how)
sys.addaudithook(count)
main()
"""
# PROOFSITE_KILL_STEP=1 tries every moment.
STEP = int(os.environ.get("PROOFSITE_KILL_STEP", "0"))


def kills(project, command, step, how=signal.SIGKILL):
    """Kill the command later and later, until it gets to its end."""
    for moment in range(1, 10_000, STEP or step):
        done = project.spawn(sys.executable, "-c", DYING, str(moment), str(int(how)), command)
        if done.returncode == 0:
            assert moment > 1
            return
        yield done
