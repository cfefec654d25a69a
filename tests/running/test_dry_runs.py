import pytest

from proofsite.running.dry_runs import is_dry_run
from support.receipts import A, B, gated, standing, writing


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        (["npm", "test", "--", "--dry-run"], True),
        (["robot", "--dryrun", "tests"], True),
        (["mvn", "test", "-Dcucumber.execution.dry-run=true"], True),
        (["sh", "-c", "cd ui && rspec --format json --dry-run > out.json"], True),
        (["env", "CUCUMBER_EXECUTION_DRY_RUN=true", "gradle", "test"], True),
        (["mvn", "test", "-Dcucumber.execution.dry-run=false"], False),
        (["sh", "-c", "mocha && npm publish --dry-run"], False),
        (["pytest", "tests/test_dry_run.py", "-k", "dry-run"], False),
    ],
)
def test_a_dry_run_is_told_by_its_command(command, expected):
    assert is_dry_run(command, {}) == expected


def test_or_by_the_variable_of_cucumber():
    assert is_dry_run(["mvn", "test"], {"CUCUMBER_EXECUTION_DRY_RUN": "true"})


def test_no_pass_of_a_dry_run_is_proof(project):
    gated(project).ok("run", "--", *writing(j=A + B), "-Dcucumber.execution.dry-run=true")
    assert standing(project) == ("partial", "partial", True)
    assert "asked for a dry run" in project.findings("broken-run")[0]["message"]
    project.ok("run", "--", *writing(j=A + B))
    assert standing(project) == ("verified", "verified", False)


def test_or_by_a_variable_with_options_for_java():
    assert is_dry_run(["mvn", "test"], {"JAVA_TOOL_OPTIONS": "-Xmx1g -Dcucumber.execution.dry-run=true"})
    assert not is_dry_run(["mvn", "test"], {"CI_COMMIT_MESSAGE": "Drop -Dcucumber.execution.dry-run=true"})
