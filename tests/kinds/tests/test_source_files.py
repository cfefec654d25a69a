import json

import pytest

from support import case, junit
from support.records import RECORD, claim

FILES = [
    "tests/test_a.py",
    "other/test_a.py",
    "src/test/java/ex/LatchTest.java",
    "web/latch.test.js",
    "go/latch_test.go",
]
FILES += ["Tests/DoorTests.cs"]


@pytest.mark.parametrize(
    ("gate", "result", "file"),
    [
        ("tests/test_a.py", case("tests.test_a.TestCold"), "tests/test_a.py"),
        ("test_one", case("other.test_a"), "other/test_a.py"),
        ("test_one", case("tests.test_a.lower_case"), "tests/test_a.py"),
        ("LatchTest", case("ex.LatchTest$Inner"), "src/test/java/ex/LatchTest.java"),
        ("DoorTests", case("Lockers.Unit.DoorTests"), "Tests/DoorTests.cs"),
        ("opens", case("the latch", "opens", attributes='file="web/latch.test.js"'), "web/latch.test.js"),
        ("opens", case("the latch", "opens", attributes='file="/builds/team/app/web/latch.test.js"'), "web/latch.test.js"),
        ("latch.test.js", case("web/latch.test.js", "opens"), "web/latch.test.js"),
    ],
)  # fmt: skip
def test_a_record_vouches_for_the_file_of_its_tests(rig, gate, result, file):
    for name in FILES:
        rig.write(name, "")
    rig.plan(claim(test_names=[gate])).write("results/rig.xml", junit(result)).ok("record")
    assert json.loads(rig.read(RECORD).splitlines()[1])["test_files"] == [file]


def test_an_inherited_test_has_its_gates_file_too_and_a_go_package_has_none_of_pythons(rig):
    rig.write("tests/base.py", "").write("fw/latch.py", "").plan(
        claim(test_names=["tests.test_a", "test_a.py"]), claim("B", test_names=["latch"])
    )
    go = '<testsuite name="latch"><testcase classname="latch" name="TestA"/></testsuite>'
    rig.write("results/go.xml", go).write(
        "results/rig.xml", junit(case("tests.test_a.TestCold", attributes='file="tests/base.py"'))
    )
    assert 'No file is known for the tests of "latch"' in rig.ok("record").err
    assert rig.forget().write("tests/test_a.py", "2").standing() == 'partial "tests/test_a.py" changed'
