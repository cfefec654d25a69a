"""Small suites for real test runners, and each way that they can go wrong.

Every suite has a file `door` whose test passes, and a file `latch` with a test that passes and then one that does
what the scenario says. `scripts/capture_runners.py` runs them, and keeps what they write in `tests/runners/`.
"""

import os
import signal
import subprocess
from pathlib import Path
from typing import NamedTuple

from support import REPOSITORY, wait_for

CAPTURED = REPOSITORY / "tests/runners"
RESULTS = "results/junit.xml"
# In these, the second test of `latch` makes the file `ready` and waits for the signal.
SIGNALS = {"ctrl-c": signal.SIGINT, "kill": signal.SIGKILL}
WAYS = ("pass", "skip", "fail", "set-up", "teardown", "load", "crash", *SIGNALS)


class Runner(NamedTuple):
    command: str
    version: str
    # How a plan names the file `latch`.
    gate: str
    files: dict[str, str]
    # For each scenario, what goes in the blanks of the files. Any other key is one more file.
    scenarios: dict[str, dict[str, str]]
    results: str = RESULTS

    def captured(self, scenario):
        """The name of the file that is kept of a scenario."""
        return scenario + Path(self.results).suffix

    def write(self, project, scenario):
        blanks = {"@TOP@": "", "@BODY@": ""}
        files = dict(self.files)
        for key, text in self.scenarios["kill" if scenario in SIGNALS else scenario].items():
            (blanks if key in blanks else files)[key] = text
        for name, text in files.items():
            project.write(name, text.replace("@TOP@", blanks["@TOP@"]).replace("@BODY@", blanks["@BODY@"]))
        (project.path / "results").mkdir(exist_ok=True)

    def run(self, project, scenario, *wrapper):
        """Run a scenario, and return the exit code. A signal goes to the whole group, as from a terminal."""
        self.write(project, scenario)
        command = [*wrapper, "sh", "-c", self.command]
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, cwd=project.path, start_new_session=True, **quiet) as process:
            if scenario in SIGNALS:
                wait_for(lambda: project.has("ready"))
                os.killpg(process.pid, SIGNALS[scenario])
        (project.path / "ready").unlink(missing_ok=True)
        return process.returncode


_PYTHON_WAITS = "open('ready', 'w').close(); time.sleep(30)"
_RAISES = "raise RuntimeError('no rig')"

PYTEST = Runner(
    f"exec python -B -m pytest -p no:cacheprovider --junitxml={RESULTS}",
    "python -m pytest --version",
    "tests/test_latch.py",
    {
        "tests/test_door.py": "def test_opens(): pass\n",
        "tests/test_latch.py": "import os, time, pytest\ndef test_holds(): pass\n@TOP@\ndef test_frost():\n    pass; @BODY@\n",
    },
    {
        "pass": {},
        "skip": {"@BODY@": "pytest.skip('no chamber')"},
        "fail": {"@BODY@": "assert 1 == 2"},
        "set-up": {"@TOP@": f"def setup_module(): {_RAISES}"},
        "teardown": {"@TOP@": f"def teardown_module(): {_RAISES}"},
        "load": {"@TOP@": "import not_installed"},
        "crash": {"@BODY@": "os.abort()"},
        "kill": {"@BODY@": _PYTHON_WAITS},
        "expected-failure": {"@TOP@": "@pytest.mark.xfail(reason='bug 12')", "@BODY@": "assert 1 == 2"},
        "exit": {"@BODY@": "pytest.exit('the rig is gone')"},
        "conftest": {"tests/conftest.py": "import not_installed\n"},
        "internal-error": {
            "conftest.py": f"def pytest_runtest_logstart(nodeid):\n    if 'frost' in nodeid: {_RAISES}\n"
        },
        "cut-retry": {
            "@TOP@": "tries = []\n@pytest.mark.flaky(reruns=2)",
            "@BODY@": "tries.append(1); assert len(tries) > 1; raise KeyboardInterrupt",
        },
        "retry": {
            "@TOP@": "tries = []\n@pytest.mark.flaky(reruns=2)",
            "@BODY@": "tries.append(1); assert len(tries) > 1",
        },
    },
)

UNITTEST = Runner(
    f"exec python -B -m xmlrunner discover --output-file {RESULTS}",
    "python -c \"import sys, xmlrunner; print('Python', sys.version.split()[0], 'xmlrunner', xmlrunner.__version__)\"",
    "test_latch.py",
    {
        "test_door.py": "import unittest\nclass Door(unittest.TestCase):\n    def test_opens(self): pass\n",
        "test_latch.py": "import os, time, unittest\nclass Latch(unittest.TestCase):\n    def test_holds(self): pass\n"
        "    @TOP@\n    def test_thaws(self):\n        pass; @BODY@\n",
    },
    {
        "pass": {},
        "skip": {"@BODY@": "self.skipTest('no chamber')"},
        "fail": {"@BODY@": "self.assertEqual(1, 2)"},
        "set-up": {"@TOP@": f"@classmethod\n    def setUpClass(cls): {_RAISES}"},
        "teardown": {"@TOP@": f"@classmethod\n    def tearDownClass(cls): {_RAISES}"},
        "load": {"@TOP@": "import not_installed"},
        "crash": {"@BODY@": "os.abort()"},
        "kill": {"@BODY@": _PYTHON_WAITS},
        "expected-failure": {"@TOP@": "@unittest.expectedFailure", "@BODY@": "self.assertEqual(1, 2)"},
        "unexpected-pass": {"@TOP@": "@unittest.expectedFailure"},
        "module-teardown": {"@TOP@": f"global tearDownModule\n    def tearDownModule(): {_RAISES}"},
    },
)

_THROWS = "() => { throw new Error('no rig') }"
_SCRIPT_WAITS = "fs.writeFileSync('ready', ''); await new Promise(done => setTimeout(done, 30000))"


def _script_files(imports):
    start = f"{imports}\nconst fs = process.getBuiltinModule('fs');\n"
    latch = "describe('latch', () => {\n  test('holds', () => {});\n  @TOP@\n  test('frost', async (t) => { @BODY@ });\n});\n"
    return {
        "package.json": "{}",
        "door.test.js": start + "describe('door', () => { test('opens', () => {}) });\n",
        "latch.test.js": start + latch,
    }


def _script_scenarios(before, after):
    return {
        "pass": {},
        "skip": {"@TOP@": "test.skip('chamber', () => {});"},
        "fail": {"@BODY@": "throw new Error('it froze')"},
        "set-up": {"@TOP@": f"{before}({_THROWS});"},
        "teardown": {"@TOP@": f"{after}({_THROWS});"},
        "load": {"@TOP@": "this is no script"},
        "crash": {"@BODY@": "process.kill(process.pid, 'SIGABRT')"},
        "kill": {"@BODY@": _SCRIPT_WAITS},
        "todo": {"@TOP@": "test.todo('chamber');"},
    }


NODE = Runner(
    f"exec node --test --test-reporter=junit --test-reporter-destination={RESULTS}",
    "node --version",
    "latch",
    _script_files("const { describe, test, before, after } = require('node:test');"),
    _script_scenarios("before", "after")
    | {"parent": {"@BODY@": "await t.test('inner', () => {}); throw new Error('it froze')"}},
)

_JEST_FILES = {
    name: text.replace("async (t)", "async ()") for name, text in _script_files("// Jest has globals.").items()
}
_JEST = "JEST_JUNIT_OUTPUT_DIR=results exec jest --runInBand --no-cache --reporters=jest-junit"
JEST = Runner(
    f"JEST_JUNIT_REPORT_TEST_SUITE_ERRORS=true JEST_JUNIT_ADD_FILE_ATTRIBUTE=true {_JEST}",
    "jest --version",
    "latch.test.js",
    _JEST_FILES,
    _script_scenarios("beforeAll", "afterAll"),
)

VITEST = Runner(
    f"exec vitest run --globals --no-cache --reporter=junit --outputFile={RESULTS}",
    "vitest --version",
    "latch.test.js",
    _JEST_FILES,
    _script_scenarios("beforeAll", "afterAll") | {"unhandled": {"@BODY@": "Promise.reject(new Error('it froze'))"}},
)

_GO_IMPORTS = 'import ("os"; "testing"; "time")\nvar _, _ = os.Exit, time.Sleep\n'
GO = Runner(
    f"exec gotestsum --junitfile {RESULTS} -- -count=1 -p=1 ./...",
    "go version",
    "latch",
    {
        "go.mod": "module example.com/locker\n\ngo 1.19\n",
        "door/door_test.go": f"package door\n{_GO_IMPORTS}func TestOpens(t *testing.T) {{}}\n",
        "latch/latch_test.go": f"package latch\n{_GO_IMPORTS}func TestHolds(t *testing.T) {{}}\n"
        "@TOP@\nfunc TestFrost(t *testing.T) { @BODY@ }\n",
    },
    {
        "pass": {},
        "skip": {"@BODY@": 't.Skip("no chamber")'},
        "fail": {"@BODY@": 't.Fatal("it froze")'},
        "set-up": {"@TOP@": "func TestMain(m *testing.M) { os.Exit(1) }"},
        "teardown": {"@TOP@": "func TestMain(m *testing.M) { m.Run(); os.Exit(1) }"},
        "load": {"@TOP@": "func broken() { notDefined() }"},
        "crash": {"@BODY@": 'go panic("it froze"); time.Sleep(time.Second)'},
        "kill": {"@BODY@": 'os.WriteFile("../ready", nil, 0o600); time.Sleep(30 * time.Second)'},
    },
)


def _with_fixture(role):
    return (
        f"add_test(rig false)\nset_tests_properties(rig PROPERTIES FIXTURES_{role} rig)\n"
        "set_tests_properties(latch PROPERTIES FIXTURES_REQUIRED rig)"
    )


CTEST = Runner(
    f"exec ctest --output-junit {RESULTS}",
    "ctest --version",
    "latch",
    {
        "CTestTestfile.cmake": "add_test(door true)\nadd_test(latch sh latch.sh)\n@TOP@\n",
        "latch.sh": "@BODY@\n",
    },
    {
        "pass": {},
        "skip": {"@BODY@": "exit 77", "@TOP@": "set_tests_properties(latch PROPERTIES SKIP_RETURN_CODE 77)"},
        "fail": {"@BODY@": "exit 1"},
        "set-up": {"@TOP@": _with_fixture("SETUP")},
        "teardown": {"@TOP@": _with_fixture("CLEANUP")},
        "load": {"CTestTestfile.cmake": "add_test(door true)\nadd_test(latch not_built)\n"},
        "crash": {"@BODY@": "kill -SEGV $$"},
        "kill": {"@BODY@": "touch ready; sleep 30"},
        "no-input": {"@TOP@": "set_tests_properties(latch PROPERTIES REQUIRED_FILES firmware.bin)"},
        "disabled": {"@TOP@": "set_tests_properties(latch PROPERTIES DISABLED TRUE)"},
    },
)

JUNIT_RUNNERS = {
    "pytest": PYTEST,
    "unittest": UNITTEST,
    "node": NODE,
    "jest": JEST,
    "jest-defaults": JEST._replace(command=_JEST, gate="latch"),
    "vitest": VITEST,
    "go": GO,
    "ctest": CTEST,
}


def scenarios_of(runner):
    return list(dict.fromkeys([*WAYS, *runner.scenarios]))
