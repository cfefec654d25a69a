import pytest

from support import case, task
from support.receipts import WRITES, writing
from support.scenes import WORDS


@pytest.mark.verifies("P-6")
def test_typed_proof_does_not_outweigh_a_broken_run(project):
    project.plan(
        task("gated", "done", "hermetic-green", test_names=["test_a.py"]), task("free", "done", "hermetic-green")
    )
    project.junit(case(child="skipped"), "<testcase/>")
    assert project.verdicts("plan") == {"gated": "partial", "free": "verified"}
    assert "A test started and never ended." in project.items()["gated"]["reason"]


def test_the_layers_of_a_broken_run_are_partial_too(project):
    project.config(f"sources: {{v: {{kind: validation, path: v.csv, id: id, layers: [lab, field], {WORDS}}}}}")
    assert project.run("run", writing()[0], "-c", WRITES, "3", "v.csv", "id,lab,field\na,ok,ok\n").code == 3
    item = project.items()["a"]
    assert [item["verdict"], *[layer["verdict"] for layer in item["layers"]]] == ["partial"] * 3
