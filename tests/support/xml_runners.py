"""Small suites for Robot Framework and NUnit 2, as in `runners.py`.

To capture them, put `robot` on PATH, and Mono's `mcs` with `nunit-console` and NUnit's library.
"""

from support.runners import Runner

_OUTPUT = "results/output.xml"
_ROBOT = "robot --log NONE --report NONE"
_ROBOT_WAITS = "Evaluate    open('ready', 'w').close()\n    Sleep    30"

ROBOT = Runner(
    f"exec {_ROBOT} --output {_OUTPUT} tests",
    "robot --version || true",
    "tests/latch.robot",
    {
        "tests/door.robot": "*** Test Cases ***\nOpens\n    No Operation\n",
        "tests/latch.robot": "*** Settings ***\n@TOP@\n*** Test Cases ***\nHolds\n    No Operation\n"
        "Frost\n    No Operation\n    @BODY@\n",
    },
    {
        "pass": {},
        "skip": {"@BODY@": "Skip    no chamber"},
        "fail": {"@BODY@": "Fail    it froze"},
        "set-up": {"@TOP@": "Suite Setup    Fail    no rig"},
        "teardown": {"@TOP@": "Suite Teardown    Fail    no rig"},
        "load": {"@TOP@": "Resource    chamber.resource", "@BODY@": "Cool The Chamber"},
        "crash": {"@BODY@": "Evaluate    os.abort()"},
        "kill": {"@BODY@": _ROBOT_WAITS},
        "expected-failure": {"@BODY@": "[Tags]    robot:skip-on-failure\n    Fail    it froze"},
        "exit": {"tests/door.robot": "*** Test Cases ***\nOpens\n    Fatal Error    the rig is gone\n"},
        "folder-teardown": {"tests/__init__.robot": "*** Settings ***\nSuite Teardown    Fail    no rig\n"},
    },
    _OUTPUT,
)

_NUNIT_RESULTS = "results/nunit.xml"
_THROWS = 'public void Rig() { throw new System.Exception("no rig"); }'


def _fixture(name, members):
    return f"using NUnit.Framework;\nnamespace Locker {{ [TestFixture] public class {name} {{\n{members}\n}} }}\n"


NUNIT_2 = Runner(
    "mcs -target:library -out:Locker.dll -r:$(ls /usr/lib/cli/nunit.framework-*/nunit.framework.dll) *.cs"
    f" && exec nunit-console -result={_NUNIT_RESULTS} Locker.dll",
    "nunit-console -help | grep version",
    "Locker.Latch",
    {
        "Door.cs": _fixture("Door", "[Test] public void Opens() {}"),
        "Latch.cs": _fixture("Latch", "[Test] public void Holds() {}\n@TOP@\n[Test] public void Thaws() { @BODY@ }"),
    },
    {
        "pass": {},
        "skip": {"@BODY@": 'Assert.Ignore("no chamber");'},
        "fail": {"@BODY@": "Assert.AreEqual(1, 2);"},
        "set-up": {"@TOP@": f"[TestFixtureSetUp] {_THROWS}"},
        "teardown": {"@TOP@": f"[TestFixtureTearDown] {_THROWS}"},
        "load": {"@TOP@": "public Latch(int nobodyGivesThis) {}"},
        "crash": {"@BODY@": "System.Diagnostics.Process.GetCurrentProcess().Kill();"},
        "kill": {"@BODY@": 'System.IO.File.WriteAllText("ready", ""); System.Threading.Thread.Sleep(30000);'},
        "todo": {"@BODY@": 'Assert.Inconclusive("not written yet");'},
    },
    _NUNIT_RESULTS,
)

XML_RUNNERS = {"robot": ROBOT, "nunit2": NUNIT_2}
