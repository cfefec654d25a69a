"""The address of the CI run that a command is a part of."""

from collections.abc import Mapping

from proofsite.model.web_addresses import fault_in, site_root

# GitLab, Buildkite, CircleCI and Jenkins.
_VARIABLES = ("CI_JOB_URL", "BUILDKITE_BUILD_URL", "CIRCLE_BUILD_URL", "BUILD_URL")


def ci_address(variables: Mapping[str, str]) -> str:
    """Return the web address of this CI run, without anything that could be a secret, or nothing outside CI."""
    address = _as_given(variables)
    if fault_in(address):
        return ""
    return site_root(address)


def _as_given(variables: Mapping[str, str]) -> str:
    if run := variables.get("GITHUB_RUN_ID"):
        return f"{variables.get('GITHUB_SERVER_URL')}/{variables.get('GITHUB_REPOSITORY')}/actions/runs/{run}"
    for name in _VARIABLES:
        if variables.get(name):
            return variables[name]
    return ""
