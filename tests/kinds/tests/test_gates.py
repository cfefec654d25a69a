import sys

import pytest

from proofsite.kinds.tests.gates import finder_for
from proofsite.model.facts import ProjectFiles
from support import case, junit, task
from support.growth import assert_linear, lines_of
from support.shapes import report_of

PYTEST = case("bench.test_api.TestGet", "test_one[a::b]")
JAVA = case("com.shop.CartTest", "adds(int)")
WITH_FILE = case("Cart adds", "works", attributes='file="web\\cart.test.ts"')


@pytest.mark.parametrize(
    ("result", "name", "matches"),
    [
        (PYTEST, "test_api.py", True),
        (PYTEST, "./bench/test_api.py", True),
        (PYTEST, "bench.test_api", True),
        (PYTEST, "TestGet", True),
        (PYTEST, "test_api.py::TestGet", True),
        (PYTEST, "test_api.py::TestGet::test_one", True),
        (PYTEST, "test_api.py::TestGet::test_one[a::b]", True),
        (PYTEST, "test_api.py::test_one", False),
        (PYTEST, "test_api::test_one", False),
        (PYTEST, "test_ap.py", False),
        (PYTEST, "api.py", False),
        (PYTEST, "bench.py", False),
        (PYTEST, "other/test_api.py", False),
        (PYTEST, "test_api.py::test_on", False),
        (PYTEST, "test_api.py::TestGet::test_one[c]", False),
        (PYTEST, "test_api.py::TestPut::test_one", False),
        (PYTEST, "test_one", True),
        (JAVA, "src/test/java/com/shop/CartTest.java", True),
        (JAVA, "src/test/java/com/other/CartTest.java", False),
        (case("example.com/m/internal/latch", "TestA/sub"), "internal/latch::TestA", True),
        (case("Door", "opens", attributes='file="door.feature"'), "door.feature", True),
        (case("Door", "opens", attributes='file="door.feature"'), "door.robot", False),
        (case("tests.test_a", "test_cafe\u0301"), "test_a.py::test_caf\u00e9", True),
        (case("bench.test_api_policy"), "test_api.py", False),
        (JAVA, "CartTest", True),
        (JAVA, "CartTest.java::adds", True),
        (JAVA, "Cart", False),
        (case("Auth", "logs in (mocked server)"), "Auth::logs in", False),
        (WITH_FILE, "cart.test.ts", True),
        (WITH_FILE, "web/cart.test.ts::works", True),
        (WITH_FILE, "cart.test.js", False),
        (case("shop::cart", "tests::adds"), "shop::cart::tests::adds", True),
    ],
)
def test_only_whole_names_match(project, result, name, matches):
    verdicts = project.plan(task(test_names=[name])).junit(result).verdicts("plan")
    assert verdicts == {"t": "verified" if matches else "unverified"}


def test_a_start_of_a_class_name_is_no_file(project):
    project.plan(task("a", test_names=["tests/API.py::test_one"]), task("b", test_names=["Button.tsx::test_one"]))
    project.write("site_data/j.xml", f"<testsuite>{case('tests.API.test_login')}{case('Button.test.tsx')}</testsuite>")
    assert project.verdicts("plan") == {"a": "unverified", "b": "unverified"}


def test_gates_meet_a_real_pytest_run(project):
    project.write("t/test_good.py", "import pytest\n@pytest.mark.parametrize('n', [1, 2])\ndef test_a(n): assert n\n")
    project.write("t/test_bad.py", "class TestX:\n    def test_a(self): assert 1 == 2\ndef test_b(): pass\n")
    project.write("t/test_broken.py", "import not_installed\n")
    project.write("t/test_off.py", "import pytest\npytest.skip('no rig', allow_module_level=True)\n")
    options = ("--continue-on-collection-errors", "--junitxml=site_data/junit.xml", "-p", "no:cacheprovider")
    assert project.spawn(sys.executable, "-m", "pytest", "t", *options).returncode == 1
    project.plan(
        task("good", test_names=["test_good.py"]),
        task("red", "done", "hermetic-green", test_names=["t/test_bad.py"]),
        task("one", test_names=["test_bad.py::test_b"]),
        task("broken", "done", "hermetic-green", test_names=["test_broken.py::test_a"]),
        task("off", test_names=["test_off.py"]),
    )
    expected = {"good": "verified", "red": "failed", "one": "verified", "broken": "failed", "off": "unverified"}
    assert project.verdicts("plan") == expected
    project.ok("build")
    assert "✗ failed test_a in t.test_bad.TestX ✓ passed test_b" in project.text("report/plan/s1/red/")
    assert "What rests on it ✗ failed red ✓ verified one" in project.text("report/tests/t.test_bad/test_b/")


@pytest.mark.verifies("P-14")
@pytest.mark.parametrize(
    ("results", "name"),
    [
        ([case("com.x.FooTest"), case("com.x.FooTest$Nested", child="failure")], "FooTest.java"),
        ([case("test_api"), case("test_api.lower_case_class", child="failure")], "test_api.py"),
        ([case("StackTest/0", child="failure")], "StackTest"),
        ([case("B", "x", "failure", f'file="{name}.js"') for name in "ab"], "b.js"),
        ([case("com.x.FooTest", "", "error")], "FooTest::adds"),
        ([case("example/pkg", "[build failed]", "error")], "example/pkg::TestA"),
        ([case("ApiTest"), "<error/>"], "ApiTest::test_one"),
        (
            [
                '<testsuite name="Root Suite" file="a.cy.js"/><testsuite name="A">',
                case("b", child="failure"),
                "</testsuite>",
            ],
            "a.cy.js",
        ),
    ],
)
def test_no_failure_slips_past_its_gate(project, results, name):
    assert project.plan(task("t", "done", "hermetic-green", test_names=[name])).junit(*results).verdicts("plan") == {
        "t": "failed"
    }


@pytest.mark.parametrize(
    ("failure", "name"),
    [
        (case("", "tests.test_other", "error"), "test_a.py"),
        (case("tests.test_other", child="failure"), "test_a.py"),
        (case("test_a.test_other", child="failure", attributes='file="test_a/test_other.py"'), "test_a.py"),
        (case("tests.test_a.TestOther", child="failure"), "test_a.py::TestOuter::TestInner"),
    ],
)
def test_a_failure_elsewhere_leaves_a_gate_green(project, failure, name):
    project.plan(task(test_names=[name])).junit(case("tests.test_a.TestOuter.TestInner"), failure)
    assert project.verdicts("plan") == {"t": "verified"}


def test_a_module_that_did_not_import_fails_its_gate(project):
    project.plan(task("t", "done", "hermetic-green", test_names=["test_a.py::x"])).junit(
        case("", "tests.test_a", "error")
    )
    assert project.verdicts("plan") == {"t": "failed"}


def test_a_test_with_a_failed_run_shows_as_failed_on_the_task(project):
    project.plan(task(test_names=["test_a.py"])).junit(case(), case(child="failure")).ok("build")
    assert "1 passed, 1 failed, 0 skipped ✗ failed test_one" in project.text("report/plan/s1/t/")


def suite(name, *inside):
    return f'<testsuite name="{name}">{"".join(inside)}</testsuite>'


def verdict_of(project, gate, *results, evidence=()):
    project.write("site_data/junit.xml", f"<testsuites>{''.join(results)}</testsuites>")
    return project.plan(task("t", "done", *evidence, test_names=[gate])).verdicts("plan")["t"]


CONFTEST = suite("pytest", case("", "tests.sub", "error"))
NOT_COLLECTED = 'error message="collection failure"'


@pytest.mark.verifies("P-14")
@pytest.mark.parametrize(
    ("gate", "results"),
    [
        ("Shop", suite("Shop", case("test", "a"), suite("cart", suite("empty", case("test", "b", "failure"))))),
        ("Shop::cart", suite("Shop", suite("cart", suite("empty", case("test", "b", "failure"))))),
        ("tests/sub/test_x.py", CONFTEST),
        ("sub/deep/test_x.py::test_a", CONFTEST),
        ("svc/tests/sub/test_x.py", CONFTEST),
        ("tests.sub.test_x", CONFTEST),
        ("test_x.py", CONFTEST + suite("pytest", case("tests.sub.test_x"))),
        ("svc/tests/test_api.py::test_one", suite("pytest", case("tests.test_api", child="failure"))),
        ("tests/test_api.py", suite("pytest", case("svc.tests.test_api", child="failure"))),
        ("src/test/java/ex/BTest.java", suite("ex.BTest", case("ex.BTest", "", "error"))),
        ("Inner::adds", suite("a", case("ex.BTest$Inner", "adds")) + suite("b", case("ex.BTest", "initializationError", "failure"))),
        ("latch::TestA", suite("m/latch", case("m/latch", "TestA"), case("", "TestMain", "failure"))),
        ("DoorTest::opens", suite("s", case("ex.DoorTest", "opens()"), case("ex.DoorTest", "executionError", "failure"))),
        ("Door::opens", suite("s", case("test_door.Door", "opens")) + suite("h", case("", "tearDownModule (test_door)", "error"))),
        ("a.test.js::door > opens", suite("a.test.js", case("a.test.js", "door > opens"), case("a.test.js", "door", "failure"))),
        ("Door::opens", suite("Door", case("opens", "opens"), case("x", "Door &quot;after all&quot; hook", "failure"))),
        ("test_one", suite("pytest", case("tests.test_a"), case("tests.test_b", child="failure"))),
        ("test_a", suite("pytest", case("tests.test_a"), case("tests.test_b", "test_a", "failure"))),
        ("test_a.py::A::test_x", suite("s", case("test_a.A", "test_x [cold] (i=2)", "failure", 'file="test_a.py"'))),
        ("app/[id]/a.test.js::a [b]", suite("a", case("a [b]", "a [b]", "failure", 'file="app/[id]/a.test.js"'))),
        ("ATest::testOk", suite("ATest", case("ATest", "testOk"), case("ATest", "tearDownAfterClass", "failure"))),
        ("latch::TestA/b", suite("m/latch", case("m/latch", "TestA/b"), case("m/latch", "TestA", "failure"))),
        ("Latch.Opens", suite("Latch", case("Latch", "Opens", "failure"))),
        ("tests/test_a.py", suite("pytest", case(), case("tests.test_a.describe_a.describe_b", child="failure"))),
        ("Latch", suite("Latch", case("", "opens")) + suite("Latch > Frost", case("", "thaws", "failure"))),
        ("tests/test_a.py::test_x", suite("pytest", case("linux", "tests.test_a", NOT_COLLECTED))),
        ("test_a.py::TestA::test_y", suite("pytest", case("tests.test_a", "TestA", NOT_COLLECTED))),
        ("ATest.php::ATest::testA", suite("s", case("App.ATest", "testA", "failure", 'file="tests/ATest.php"'))),
        ("ATest.java::ATest::opens", suite("s", case("ex.ATest", "opens", "failure"))),
        ("ATest::thaws", suite("s", case("ex.ATest$Frost", "thaws", "failure"))),
        ("m/latch::TestA", suite("m/latch", case("m/latch", "TestA"), case("m/latch", "Failure", "error"))),
    ],
)  # fmt: skip
def test_a_failure_reaches_every_gate_that_it_may_belong_to(project, gate, results):
    assert verdict_of(project, gate, results, evidence=["hermetic-green"]) == "failed"


@pytest.mark.parametrize(
    ("gate", "results"),
    [
        ("test_login.py::test_login", [case("tests.test_login", "test_login"), case("tests.test_login", "test_reset", "failure")]),
        ("test_a.py::test_one", [case(), case("tests.test_a.TestOther", child="failure")]),
        ("tests/test_a.py", [case(), case("legacy.tests.test_a", child="failure")]),
        ("tests/test_a.py", [case(), case("", "tests.sub", "error")]),
        ("m/latch", [case("m/latch", "TestA"), case("m/latch/inner", "TestA", "failure")]),
        ("Latch.Opens", [case("Latch", "Opens"), case("Latch", "Failure", "failure")]),
        ("a.test.js::GET/users", [case("a.test.js", "GET/users"), case("a.test.js", "GET", "failure")]),
        ("m/latch::TestA/b", [case("m/latch", "TestA/b"), case("m/latch", "TestA/c", "failure"), case("m/latch", "TestA", "failure")]),
        ("m/latch/inner", [case("m/latch/inner", "TestA"), case("m/latch", "TestMain", "failure")]),
        ("test_a.py::TestA", [case("tests.test_a.TestA"), case("", "setUpClass (tests.test_a.TestB)", "error")]),
    ],
)  # fmt: skip
def test_a_test_that_the_gate_does_not_name_does_not_fail_it(project, gate, results):
    assert verdict_of(project, gate, suite("pytest", *results)) == "verified"


@pytest.mark.verifies("P-14")
def test_two_tests_of_a_name_prove_nothing(project):
    assert verdict_of(project, "test_one", suite("pytest", case("tests.test_a"), case("tests.test_b"))) == "unverified"


@pytest.mark.parametrize("gate", ["TestLatch", "test_x.py"])
def test_a_gate_with_no_results_is_held_back_by_a_package_that_did_not_load(project, gate):
    assert verdict_of(project, gate, CONFTEST, evidence=["hermetic-green"]) == "partial"
    assert verdict_of(project, gate, suite("pytest", case(child="failure")), evidence=["hermetic-green"]) == "verified"


def test_the_projects_files_lead_a_bare_name_to_its_broken_package(project):
    project.write("tests/sub/test_x.py", "").write("tests/test_y.py", "")
    assert verdict_of(project, "test_x.py", CONFTEST, evidence=["hermetic-green"]) == "failed"
    assert verdict_of(project, "test_y.py", CONFTEST, evidence=["hermetic-green"]) == "verified"


def test_a_stray_byte_in_the_results_hides_no_failure(project):
    project.plan(task("t", "done", "hermetic-green", test_names=["test_a.py::test_tür"]))
    results = junit(case(name="test_tür", child="failure")).encode() + b"<!-- \xff -->"
    assert project.write("site_data/junit.xml", results).verdicts("plan") == {"t": "failed"}


def test_a_node_file_that_ended_early_does_not_prove_itself(project):
    assert verdict_of(project, "latch.test.js", case("test", "latch.test.js")) == "unverified"


def test_the_dots_in_the_name_of_a_ctest_test_are_no_modules(project):
    passes = [case(name, name) for name in ("latch", "unit.lock")]
    failures = [case(name, name, "failure") for name in ("latch.frost", "lock")]
    results = suite("(empty)", *passes, *failures)
    assert [verdict_of(project, gate, results) for gate in ("latch", "unit.lock")] == ["verified", "verified"]


def test_an_expected_failure_reaches_as_far_as_a_failure(project):
    results = suite("pytest", case(), case("tests.test_a._Base", child='skipped type="pytest.xfail"'))
    assert verdict_of(project, "tests/test_a.py", results) == "partial"


def test_tests_with_the_same_names_in_two_files_are_two_tests(project):
    red = case("renders", "renders", "failure", 'file="b/Button.test.js"')
    green = [case("renders", "renders", "", f'file="a{slash}Button.test.js"') for slash in "/\\"]
    results = suite("Button", red, *green)
    assert [verdict_of(project, f"{folder}/Button.test.js", results) for folder in "ab"] == ["verified", "failed"]
    assert len(project.items("tests")) == 2
    assert "Button.test.js" not in str(project.config("hide_fields: [file]").items("tests"))


@pytest.mark.parametrize("parameter", ["an [example 2]", "log -- @1.2"])
def test_a_parameter_that_reads_like_a_row_of_examples_stays_with_its_test(project, parameter):
    project.junit(case(name="test_one[a]"), case(name=f"test_one[{parameter}]", child="failure"))
    assert project.plan(task(test_names=["test_a.py::test_one"])).verdicts("plan") == {"t": "failed"}


@pytest.mark.parametrize(
    "gate", ["test_a.py::TestDoor#", "TestDoor#::test_#", "test_#", "test_a.py::TestDoor#::tset_#"]
)
def test_many_gates_take_linear_work(project, gate):
    def judge(size):
        project.junit(*[case(f"tests.test_a.TestDoor{number}", f"test_{number}[x]") for number in range(size)])
        project.plan(*[task(f"T{number}", test_names=[gate.replace("#", str(number))]) for number in range(size)])
        assert len(project.verdicts("plan")) == size

    assert_linear(judge, 25)


def test_a_gate_on_a_class_does_not_look_at_the_other_classes_of_its_file(project):
    tests = report_of(project.junit(*[case(f"test_a.TestDoor{number}") for number in range(1603)])).items

    def find_each(size):
        find = finder_for(tests[:size], ProjectFiles())
        assert all(find(f"test_a.py::{test.results[0].private('classname')[7:]}").items for test in tests[:size])

    assert_linear(find_each, 400, lines_of)
