"""Projects with one Markdown source."""

from proofsite.model.tags import FULL
from support import case, junit

LEDGER = "kind: ledger, id: ID, status: Result, verdicts: {verified: [pass], failed: [fail]}"


def with_source(project, text, keys="kind: requirements", name="spec.md", more=""):
    return project.write(name, text).config(f"sources: {{spec: {{path: '{name}', {keys}}}{more and f', {more}'}}}")


def with_tests(project, text, outcomes, keys="kind: requirements", name="spec.md"):
    """Each id gets one tagged test, which has the child that `outcomes` gives it."""
    cases = [
        case("tests.test_a", f"test_{number}", child, f'{FULL}="{id}"')
        for number, (id, child) in enumerate(outcomes.items())
    ]
    project.write("junit.xml", junit(*cases))
    return with_source(project, text, keys, name, "unit: {kind: tests, path: junit.xml}")


def fields(project, name):
    """One field of each item in the source."""
    return {id: item.get(name, item.get("fields", {}).get(name)) for id, item in project.items("spec").items()}
