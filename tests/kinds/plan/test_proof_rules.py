import pytest

from support import Folder, proof, task
from support.findings import found


@pytest.mark.parametrize(
    "config", ["max_proof_age: 5", "max_proof_age: 500\nsources: {p: {kind: plan, path: '*/*.json', max_proof_age: 5}}"]
)
def test_the_age_limit_can_be_set(project, config):
    project.plan(task("t", "done", proof("2026-01-10"))).config(config)
    assert [found(project, "stale-proof", "--today", day) for day in ("2026-01-15", "2026-01-16")] == [[], ["t"]]


def test_evidence_missing(project):
    missing = ["gone.py", "src/a.py:3", "src/a.py:ru", "src/a.py::Nope::run"]
    fine = [
        "src/a.py",
        "src/a.py:2",
        "src/a.py:run",
        "src/",
        "Vendor /v1/judge",
        "https://example.com/a.py",
        "v1.2",
        "n/a",
    ]
    project.write("src/a.py", "def run():\n    pass\n").plan(
        *(task(name, "done", proof(source=name)) for name in missing + fine)
    )
    assert found(project, "evidence-missing") == []
    assert found(project.config("rules: {evidence-missing: error}"), "evidence-missing") == missing


def test_changed_since_proof(project, tmp_path):
    inner = Folder(project.path / "sub")
    inner.write("old.py", "1").write("new é.py".replace(" ", "_"), "1")
    project.commit("2026-01-01")
    inner.write("new_é.py", "2").plan(
        task("x", "done", proof("2026-01-10", "new_é.py:1")),
        task("y", "done", proof("2026-01-10"), proof("2026-01-09", "new_é.py", "recorded-note")),
        task("a", "done", proof("2026-01-10", "old.py")),
        task("b", "done", proof("2026-01-11", "new_é.py"), proof("2026-01-02", "new_é.py")),
        task("c", "done", proof("2026-01-11"), proof("2026-01-02", "new_é.py", "recorded-note")),
        task("d", "done", proof(None, "new_é.py"), proof("2026-01-02", "new_é.py", "legacy-plan")),
        task("e", "done", proof("2026-01-02"), proof("2026-01-11"), proof("2026-01-02", "new_é.py", "recorded-note")),
        task("f", "done", proof(None), proof("2026-01-11", "new_é.py", "recorded-note")),
    )
    project.commit("2026-01-11")
    assert found(inner, "changed-since-proof") == ["x", "y"]
    project.git("clone", "--depth=1", project.path.as_uri(), tmp_path / "shallow")
    (finding,) = Folder(tmp_path / "shallow/sub").findings("changed-since-proof")
    assert "could not tell" in finding["message"]
