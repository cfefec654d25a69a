import pytest

from support import case, task

ROOT, LEGACY, SERVICE = "tests/test_api.py", "legacy/tests/test_api.py", "svc/tests/test_api.py"


@pytest.mark.parametrize("in_git", [True, False])
@pytest.mark.parametrize(
    ("files", "gate", "reported", "a_pass_proves", "a_failure_fails"),
    [
        ([], ROOT, "tests.test_api", True, True),
        ([], "test_api.py", "legacy.tests.test_api", True, True),
        ([], ROOT, "legacy.tests.test_api", False, True),
        ([], SERVICE, "tests.test_api", False, True),
        ([ROOT, LEGACY], ROOT, "legacy.tests.test_api", False, False),
        ([ROOT, LEGACY], "tests.test_api", "legacy.tests.test_api", False, False),
        ([ROOT, LEGACY], LEGACY, "tests.test_api", False, False),
        ([ROOT, LEGACY], ROOT, "tests.test_api", True, True),
        ([ROOT, LEGACY], "test_api.py", "tests.test_api", False, True),
        ([ROOT], ROOT, "legacy.tests.test_api", False, True),
        ([ROOT], ROOT, "test_api", True, True),
        ([ROOT], ROOT, "project.tests.test_api", True, True),
        ([SERVICE], SERVICE, "tests.test_api", True, True),
        ([SERVICE], ROOT, "svc.tests.test_api", True, True),
        ([SERVICE, LEGACY], SERVICE, "tests.test_api", False, True),
        ([ROOT, ".venv/tests/test_api.py"], "test_api.py", "tests.test_api", True, True),
    ],
)
def test_the_projects_files_settle_which_one_is_meant(
    project, in_git, files, gate, reported, a_pass_proves, a_failure_fails
):
    for name in files:
        project.write(name, "")
    if in_git:
        project.write(".gitignore", ".venv/").git("init")
    project.plan(task(test_names=[gate]))
    assert project.junit(case(reported)).verdicts("plan")["t"] == ("verified" if a_pass_proves else "unverified")
    verdict = project.junit(case(reported, child="failure")).verdicts("plan")["t"]
    assert verdict == ("failed" if a_failure_fails else "unverified")


def test_a_path_in_another_checkout_is_the_projects_file(project):
    project.write("web/cart.test.ts", "").write("old/web/cart.test.ts", "")
    project.plan(task("new", test_names=["web/cart.test.ts"]), task("old", test_names=["old/web/cart.test.ts"]))
    project.junit(case("Cart", "adds", attributes='file="/builds/shop/app/old/web/cart.test.ts"'))
    assert project.verdicts("plan") == {"new": "unverified", "old": "verified"}
