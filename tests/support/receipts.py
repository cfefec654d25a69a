"""Commands under `proofsite run` that write results."""

import sys

from support import case, junit, task

SOURCES = "sources: {plan: {kind: plan, path: site_data/plan.json}, unit: {kind: tests, path: 'results/*.xml'%s}}"
A, B = case("tests.test_a"), case("tests.test_b")
RED_B = case("tests.test_b", child="failure")
WRITES = """
import pathlib, sys
for name, text in zip(sys.argv[2::2], sys.argv[3::2]):
    pathlib.Path(name).parent.mkdir(exist_ok=True)
    pathlib.Path(name).write_text(text)
sys.exit(int(sys.argv[1]))
"""


def gated(project, more=""):
    return project.config(SOURCES % more).plan(task("A", test_names=["test_a.py"]), task("B", test_names=["test_b.py"]))


def writing(code=0, **files):
    command = [sys.executable, "-c", WRITES, str(code)]
    for name, cases in files.items():
        command += [f"results/{name}.xml", junit(cases)]
    return command


def run(project, *options, code=0, **files):
    result = project.run("run", *options, "--", *writing(code, **files))
    assert result.code == code
    return result


def standing(project):
    """The verdicts of the tasks A and B, and whether a run broke."""
    return *project.verdicts("plan").values(), bool(project.findings("broken-run"))
