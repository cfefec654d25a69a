import json

import pytest

from support import case, junit
from support.records import RECORD, SOURCES, claim
from support.xml_results import trx, trx_definition, trx_result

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


@pytest.mark.parametrize(
    ("gate", "results", "file"),
    [
        ("t/latch.t::opens", "t/latch.t .. \n1..1\nok 1 opens\nok\nResult: PASS\n", "t/latch.t"),
        ("Locker.Latch.Holds", trx([trx_result()], [trx_definition()]), "tests/Latch.cs"),
    ],
)
def test_a_record_lapses_with_the_file_of_a_program_or_of_a_class_in_a_namespace(rig, gate, results, file):
    rig.config({"sources": SOURCES | {"rig": {"kind": "tests", "path": "results/*", "optional": True}}})
    rig.plan(claim(test_names=[gate])).write(file, "1\n").write("src/Locker.cs", "1\n").in_git()
    rig.write("results/latch.trx" if file.endswith(".cs") else "results/latch.tap", results).ok("record")
    assert rig.forget().standing() == "verified record"
    assert rig.write(file, "2\n").standing() == f'partial "{file}" changed'
