import sys

import pytest

from support import case, task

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
        (PYTEST, "test_api.py::test_one[a::b]", True),
        (PYTEST, "test_ap.py", False),
        (PYTEST, "api.py", False),
        (PYTEST, "bench.py", False),
        (PYTEST, "other/test_api.py", False),
        (PYTEST, "test_api.py::test_on", False),
        (PYTEST, "test_api.py::test_one[c]", False),
        (PYTEST, "test_api.py::TestPut::test_one", False),
        (PYTEST, "test_one", False),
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
    assert "Tasks that rest on it red ✗ failed, one ✓ verified" in project.text("report/tests/t.test_bad/test_b/")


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
