"""Rules about tests."""

from proofsite.kinds.scope import Scope
from proofsite.model.findings import Findings, Rule, about


def untraced_test(scope: Scope) -> Findings:
    """Find the tests that no claim rests on."""
    for test in scope.items():
        if test.key not in scope.report.resting_on:
            yield about(test, "No claim rests on it. Tag it with the id of one, or name it under `test_names`.")


RULES = (Rule("untraced-test", "off", 920, untraced_test, "A test is not linked to any claim."),)
