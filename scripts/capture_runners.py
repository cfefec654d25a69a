"""Run the suites of tests/support/runners.py with the real runners, and keep what they write in tests/runners/.

usage: python scripts/capture_runners.py [RUNNER ...]

On PATH it needs node, jest with jest-junit, vitest, go, gotestsum and ctest, and a python that has pytest,
pytest-rerunfailures and unittest-xml-reporting. For Cucumber JSON it needs cucumber-js (with its node_modules in
NODE_PATH), the cucumber of Ruby, behave and pytest-bdd.
"""

import json
import re
import shutil
import socket
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from support import Folder
from support.all_runners import RUNNERS
from support.runners import CAPTURED, Runner, scenarios_of

# The start of a path into the place where a runner or its language is installed.
_INSTALLED = re.compile(
    r"(?<!\\)(?:\.\./)*/?(?:[\w.@-]+/)+(?=node_modules/|site-packages/|python3\.\d+/|src/(?:testing|runtime|time|os)/)"
)


def capture(name: str, runner: Runner) -> None:
    """Run each scenario of a runner, and store its result file and its exit code."""
    shutil.rmtree(CAPTURED / name, ignore_errors=True)
    folder = Folder(CAPTURED / name)
    exits = {}
    for scenario in scenarios_of(runner):
        with tempfile.TemporaryDirectory() as scratch:
            project = Folder(Path(scratch).resolve())
            exits[scenario] = runner.run(project, scenario)
            if project.has(runner.results):
                folder.write(runner.captured(scenario), _anonymous(project.read(runner.results), project.path))
        print(name, scenario, exits[scenario], flush=True)
    version = folder.spawn("sh", "-c", runner.version, check=True).stdout.splitlines()[0]
    folder.write("run.json", json.dumps({"version": version, "exits": exits}, indent=1) + "\n")


def _anonymous(text: str, project: Path) -> str:
    """Take the names of this machine and its folders out of a result file."""
    text = text.replace(str(project), "/checkout").replace(f'"{socket.gethostname()}"', '"host"')
    text = re.sub(r' user="[^"]*"', ' user="user"', text)
    return _INSTALLED.sub("/installed/", text)


if __name__ == "__main__":
    for wanted in sys.argv[1:] or RUNNERS:
        capture(wanted, RUNNERS[wanted])
