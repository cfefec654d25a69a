import pytest

from proofsite.running.ci_address import ci_address

GITHUB = {"GITHUB_SERVER_URL": "https://git.example.com", "GITHUB_REPOSITORY": "o/r", "GITHUB_RUN_ID": "7"}


@pytest.mark.parametrize(
    ("variables", "address"),
    [
        (GITHUB, "https://git.example.com/o/r/actions/runs/7"),
        ({"BUILD_URL": "https://jo:secret@ci.example.com/job/7/?token=secret"}, "https://ci.example.com/job/7/"),
        ({"BUILD_URL": "javascript:alert(1)"}, ""),
        ({}, ""),
    ],
)
def test_addresses(variables, address):
    assert ci_address(variables) == address
