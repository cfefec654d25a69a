"""Real pytest, with the plugin as it is installed."""

import sys

import pytest

from support.trace import PLATFORMS, req

SUITE = """
import os, pytest
pytestmark = pytest.mark.verifies("module")

@pytest.mark.verifies("one", ["both"])
def test_one(): ...

@pytest.mark.verifies("both")
class TestMore:
    @pytest.mark.parametrize("n", ["a::b", pytest.param("\\x1b", marks=pytest.mark.verifies("case"))])
    def test_two(self, n):
        if os.environ.get("CRASH"):
            os._exit(1)

@pytest.mark.verifies("half", partially=True)
def test_three(): ...
"""
IDS = ("module", "one", "both", "case", "half")
ALL = {
    "module": "verified",
    "one": "verified",
    "both": "verified",
    "case": "verified",
    "half": "partial",
    "file": "verified",
}
ONLY_ONE = ALL | {"module": "partial", "both": "partial", "case": "unverified", "half": "unverified", "file": "partial"}


@pytest.fixture
def suite(traced):
    return (
        traced.reqs(*map(req, IDS), req("file", test_names=["test_a.py"]))
        .write("tests/test_a.py", SUITE)
        .write("pytest.ini", "")
    )


def run(suite, *options, file="j", **environment):
    command = [
        sys.executable,
        "-m",
        "pytest",
        "--strict-markers",
        "-W",
        "error",
        f"--junitxml=results/{file}.xml",
        *options,
    ]
    return suite.spawn(*command, environment=environment | {"PYTEST_ADDOPTS": ""})


@pytest.mark.parametrize("options", [[], ["-n", "2"]])
def test_markers_on_a_module_a_class_a_test_and_a_parameter(suite, options):
    assert run(suite, *options).returncode == 0
    assert suite.verdicts("reqs") == ALL
    assert "left-out" not in suite.read("results/j.xml")


@pytest.mark.verifies("P-11")
@pytest.mark.parametrize("options", [["-k", "test_one"], ["-k", "test_one", "-n", "2"], ["tests/test_a.py::test_one"]])
def test_a_run_of_one_test_proves_no_more_and_another_job_may_run_the_rest(suite, options):
    done = run(suite, *options)
    assert (done.returncode, "skipped" in done.stdout, suite.read("results/j.xml").count("<testcase")) == (0, False, 1)
    assert suite.verdicts("reqs") == ONLY_ONE
    run(suite, "-k", "not test_one", file="rest")
    assert suite.verdicts("reqs") == ALL
    assert list(suite.verdicts("unit").values()) == ["verified"] * 4


def test_tests_that_a_run_never_reached(suite):
    run(
        suite.write(
            "tests/test_a.py",
            SUITE.replace('@pytest.mark.verifies("both")', 'def test_red(): 1 / 0\n@pytest.mark.verifies("both")'),
        ),
        "-x",
    )
    assert suite.verdicts("reqs")["both"] == "partial"


def test_a_test_that_crashed_its_worker_fails_its_requirement(suite):
    run(suite, "-n", "1", CRASH="1")
    assert [suite.verdicts("reqs")[id] for id in ("both", "case")] == ["failed", "failed"]


@pytest.mark.parametrize(
    ("start", "verdict"),
    [
        ("@pytest.mark.skip", "partial"),
        ("@pytest.mark.usefixtures('nothing')", "failed"),
        ("pytest.importorskip('nothing')", "partial"),
        ("import nothing", "failed"),
    ],
)
def test_a_test_that_is_skipped_or_cannot_start_has_its_tags(suite, start, verdict):
    suite.write("tests/test_b.py", f"import pytest\n{start}\n@pytest.mark.verifies('one')\ndef test_b(): ...\n")
    run(suite, "--continue-on-collection-errors", "--junit-prefix", "ci")
    assert suite.verdicts("reqs")["one"] == verdict


def test_it_imports_nothing_else_of_ours(suite):
    suite.write(
        "tests/test_a.py",
        "import sys\ndef test_it(): assert [name for name in sys.modules if 'proofsite' in name] == ['pytest_proofsite']\n",
    )
    assert suite.spawn(sys.executable, "-m", "pytest").returncode == 0


OTHER = "import pytest\nID = 'one'\n%s\n@pytest.mark.verifies(%s)\ndef test_b(): ...\n"


@pytest.mark.parametrize("arguments", ["ID", "id='one'", "'x', ids=['one']"])
def test_the_tags_of_a_skipped_module_may_be_constants_or_keywords(suite, arguments):
    run(suite.write("tests/test_b.py", OTHER % ("pytest.importorskip('nothing')", arguments)))
    assert suite.verdicts("reqs")["one"] == "partial"


def test_a_skipped_folder_has_the_tags_of_its_files(suite):
    suite.write("tests/rig/conftest.py", "import pytest\npytest.importorskip('nothing')\n")
    run(suite.write("tests/rig/test_b.py", OTHER % ("", "'one'")))
    assert suite.verdicts("reqs")["one"] == "partial"


def test_one_file_of_a_skipped_folder_does_not_answer_for_the_others(suite):
    suite.write("tests/rig/conftest.py", "import os, pytest\nos.getenv('RIG') or pytest.importorskip('nothing')\n")
    run(suite.write("tests/rig/test_b.py", OTHER % ("", "'one'")).write("tests/rig/test_c.py", OTHER % ("", "'one'")))
    suite.ok("record")
    run(suite, "tests/rig/test_b.py", RIG="1")
    assert suite.verdicts("reqs")["one"] == "partial"
    run(suite, RIG="1")
    assert suite.verdicts("reqs")["one"] == "verified"


def test_a_file_that_lf_passes_over_has_its_tags(suite):
    run(suite.write("tests/test_b.py", OTHER.replace("...", "1 / 0") % ("", "'one'")))
    run(suite.write("tests/test_b.py", OTHER % ("", "'one'")), "--lf")
    assert suite.verdicts("reqs")["one"] == "partial"


@pytest.mark.parametrize("options", [["--max-worker-restart=0"], ["--max-worker-restart=1", "--dist", "loadgroup"]])
def test_a_crash_keeps_its_tags_with_no_worker_left_and_in_a_group(suite, options):
    crash = "@pytest.mark.xdist_group('db')\n@pytest.mark.verifies('both')\ndef test_db(): os.environ.get('CRASH') and os._exit(1)\n"
    suite.write("tests/test_a.py", SUITE.replace('"CRASH"', '"NEVER"') + crash)
    run(suite, "-n", "1", *options, CRASH="1")
    assert suite.verdicts("reqs")["both"] == "failed"
    assert "verified" not in suite.verdicts("reqs").values()
    assert run(suite, "-n", "1", *options).returncode == 0
    assert suite.verdicts("reqs") == ALL


def test_a_marker_that_is_added_late_and_a_keyword_that_is_nearly_right(suite):
    late = "def test_b(request):\n    request.applymarker(pytest.mark.verifies('one'))\n    assert False\n"
    run(suite.write("tests/test_a.py", SUITE.replace("partially=", "partial=") + late))
    assert suite.verdicts("reqs")["one"] == "failed"
    run(suite.write("tests/test_a.py", SUITE.replace("partially=", "partial=")))
    assert suite.verdicts("reqs") == ALL


def test_a_tag_that_a_conftest_adds_is_in_the_note(suite):
    hook = "def pytest_itemcollected(item):\n    item.user_properties += [('Requirement', 'one'), ('key', 'planted')]\n"
    run(suite.write("conftest.py", hook), "-k", "test_one")
    assert (suite.verdicts("reqs")["one"], suite.read("results/j.xml").count("planted")) == ("partial", 1)


def test_it_leaves_an_odd_but_innocent_run_alone(suite):
    odd = "def test_b(record_xml_attribute): record_xml_attribute('xray:key', '1')\n"
    odd += "def pytest_generate_tests(metafunc):\n    if metafunc.cls: raise SystemExit('no rig')\n"
    suite.write("tests/test_a.py", SUITE + odd)
    done = run(suite, "tests/test_a.py::test_b", "-o", "junit_family=xunit1", "-W", "ignore")
    assert (done.returncode, suite.verdicts("reqs")["both"]) == (0, "unverified"), done.stdout + done.stderr


def test_the_tests_of_another_rootdir_do_not_pass_for_the_projects_own(traced):
    traced.reqs(req("top", test_names=["tests/test_api.py"]), req("svc", test_names=["svc/tests/test_api.py"]))
    traced.write("tests/test_api.py", "def test_a(): assert 0").write("svc/tests/test_api.py", "def test_a(): ...")
    traced.write("svc/pytest.ini", "").spawn(
        sys.executable, "-m", "pytest", "svc", "--junitxml=results/junit.xml", check=True
    )
    assert traced.verdicts("reqs") == {"top": "unverified", "svc": "verified"}


@pytest.mark.parametrize("options", [[], ["-n", "1"], ["--junit-prefix", "ci"]])
def test_a_run_of_one_file_proves_no_more_and_another_job_may_run_the_rest(suite, options):
    run(suite.write("tests/rig/test_b.py", OTHER % ("", "'one'")), "tests/test_a.py", *options)
    assert suite.verdicts("reqs") == ALL | {"one": "partial"}
    run(suite, "tests/rig", *options, file="rest")
    assert suite.verdicts("reqs") == ALL
    assert set(suite.verdicts("unit").values()) == {"verified"}


def test_files_that_pytest_would_not_collect_by_itself_are_no_part_of_the_suite(suite):
    for name in ("tests/build/test_b.py", "tests/old/test_c.py", "tests/helpers.py", "samples/test_d.py"):
        suite.write(name, OTHER % ("", "'one'"))
    suite.write("pytest.ini", "[pytest]\ntestpaths = tests\n").write("tests/conftest.py", "collect_ignore = ['old']")
    run(suite, "tests/test_a.py")
    assert suite.verdicts("reqs") == ALL


def test_a_run_from_inside_one_folder_proves_no_more(suite):
    suite.write("other/test_b.py", OTHER % ("", "'one'"))
    suite.spawn("sh", "-c", 'cd tests && "$0" -m pytest --junitxml=../results/j.xml', sys.executable, check=True)
    assert suite.verdicts("reqs") == ALL | {"one": "partial"}


@pytest.mark.parametrize(
    ("conftest", "setting"),
    [("tests/rig", "collect_ignore = ['test_b.py']"), ("tests", "collect_ignore_glob = ['rig/*_b.py']")],
)
def test_a_file_is_ignored_though_the_command_never_came_to_its_folder(suite, conftest, setting):
    suite.write("tests/rig/test_b.py", OTHER % ("", "'one'")).write(f"{conftest}/conftest.py", setting)
    run(suite, "tests/test_a.py")
    assert suite.verdicts("reqs") == ALL


def test_another_job_answers_for_a_file_whose_markers_were_misread(suite):
    suite.write("tests/test_b.py", OTHER % ("IDS = {'a': 'one', 'b': 'case'}", "IDS['a']"))
    run(suite, "tests/test_a.py")
    run(suite, "tests/test_b.py", file="rest")
    assert suite.verdicts("reqs") == ALL


MARKS = """
import enum, pytest
ID = 'one'
locks, opens = pytest.mark.verifies(ID), None
shuts = pytest.mark.verifies(ID)
unused = pytest.mark.verifies('case')
class Ids(enum.Enum):
    LOCKS = 'one'
    OPENS = 'case'
class Checks:
    @shuts
    def test_b(self): ...
class Base(Checks): ...
"""


@pytest.mark.parametrize(
    "text",
    [
        "from marks import Base\nclass TestB(Base): ...",
        "import marks as m\n@m.shuts\ndef test_b(): ...",
        "import pytest\nfrom marks import ID as LOCKS\n@pytest.mark.verifies(LOCKS)\ndef test_b(): ...",
        "import pytest\nfrom marks import *\n@pytest.mark.verifies(Ids.LOCKS)\ndef test_b(): ...",
    ],
)
def test_a_file_that_did_not_run_has_the_tags_that_it_inherits_or_imports(suite, text):
    run(suite.write("tests/marks.py", MARKS).write("tests/test_b.py", text), "tests/test_a.py")
    assert suite.verdicts("reqs") == ALL | {"one": "partial"}


def test_jobs_that_split_the_suite_of_another_rootdir_name_its_tests_alike(traced):
    traced.reqs(req("one")).write("svc/pytest.ini", "").write("tests/test_api.py", "def test_a(): ...")
    traced.write("svc/tests/test_api.py", "def test_a(): ...").write("svc/tests/test_b.py", OTHER % ("", "'one'"))
    run(traced, "svc/tests/test_api.py")
    run(traced, "svc/tests/test_b.py", file="rest")
    assert traced.verdicts("reqs") == {"one": "verified"}


def test_a_platform_that_ran_only_some_files_shows_that_in_the_matrix(suite):
    suite.sources(unit=PLATFORMS).reqs(req("one"))
    suite.write("tests/test_b.py", OTHER % ("", "'one'"))
    run(suite, file="linux/j")
    run(suite, "tests/test_a.py", file="windows/j")
    assert suite.items("reqs")["one"]["environments"] == {"linux": "verified", "windows": "partial"}
    run(suite, "tests/test_b.py", file="windows/rest")
    assert suite.items("reqs")["one"]["environments"] == {"linux": "verified", "windows": "verified"}


SHARED = """
import pytest
@pytest.fixture(scope="module")
def sound(): yield
@pytest.fixture(scope="class")
def leaky():
    yield
    assert False
@pytest.mark.usefixtures("sound")
class TestB:
    %s
    def test_first(self, %s): ...
    def test_last(self): ...
def test_apart(sound): ...
"""


@pytest.mark.parametrize(
    ("method", "fixture", "options"), [("def teardown_class(cls): 1 / 0", "", []), ("", "leaky", ["-n", "1"])]
)
def test_a_failed_teardown_puts_each_test_that_shared_the_fixture_in_doubt(traced, method, fixture, options):
    traced.reqs(req("R")).write("pytest.ini", "").write("tests/test_b.py", SHARED % (method, fixture))
    run(traced, *options)
    assert traced.verdicts("unit") == {"test_first": "unverified", "test_last": "failed", "test_apart": "verified"}


@pytest.mark.parametrize("stop", ["pytest.exit('the rig is gone')", "raise KeyboardInterrupt"])
def test_a_run_that_is_stopped_after_a_failure_is_broken(suite, stop):
    stops = f"import pytest\n@pytest.fixture\ndef rig():\n    yield\n    {stop}\n"
    run(suite.write("tests/test_b.py", stops + "def test_red(): 1 / 0\ndef test_b(rig): ...\n"))
    assert (suite.verdicts("reqs")["one"], len(suite.findings("broken-run"))) == ("partial", 1)


@pytest.mark.parametrize("options", [["--stepwise"], ["-x", "-n", "1"]])
def test_one_that_ends_at_its_first_failure_is_not(suite, options):
    run(suite.write("tests/test_b.py", "def test_red(): 1 / 0\ndef test_b(): ...\n"), *options)
    assert (suite.verdicts("reqs")["one"], suite.findings("broken-run")) == ("verified", [])
