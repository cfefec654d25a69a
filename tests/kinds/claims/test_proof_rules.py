import pytest

from support import Folder, case, proof, task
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


def test_a_shallow_clone_takes_typed_proof_at_its_word_and_says_so(project, tmp_path):
    project.write("a.py", "1").plan(task("t", "done", proof("2026-01-10", "a.py"))).commit("2026-01-10")
    project.write("a.py", "2").commit("2026-01-11")
    assert found(project, "changed-since-proof") == ["t"]
    project.git("clone", "--depth=1", project.path.as_uri(), tmp_path / "shallow")
    shallow = Folder(tmp_path / "shallow")
    (finding,) = shallow.findings("changed-since-proof")
    assert "could not tell whether cited files changed. The proof of 1 claim stands on its word" in finding["message"]
    assert shallow.verdicts() == {"t": "verified"}


def test_future_proof(project):
    project.plan(task("t", "done", proof("2026-01-11")), task("n", "done", proof("2026-01-11", kind="recorded-note")))
    assert found(project, "future-proof", "--today", "2026-01-11") == []
    report = project.export("--today", "2026-01-10")
    assert [item["verdict"] for item in report["items"]] == ["unverified"] * 2
    assert [(each["id"], each["severity"]) for each in report["findings"][:2]] == [("t", "error"), ("n", "error")]
    assert "its evidence is dated in the future" in report["items"][0]["reason"]


@pytest.mark.parametrize(
    ("timestamp", "evidence", "is_stale", "when"),
    [
        ("2019-01-01T00:00:00", [], True, "in the run of 2019-01-01"),
        ("Tue, 01 Jan 2019 10:00:00 GMT", [], True, "in the run of 2019-01-01"),
        ("2019-01-01T00:00:00", [proof("2026-01-10")], False, "in the run of 2019-01-01"),
        ("2026-01-11T10:00:00Z", [proof("2019-01-10")], False, "in the run of 2026-01-11"),
        ("1970-01-01T00:00:00", [], False, "in this run"),
        ("soon", [], False, "in this run"),
    ],
)
def test_old_results_are_not_this_runs(project, timestamp, evidence, is_stale, when):
    project.write("site_data/junit.xml", f'<testsuite timestamp="{timestamp}">{case()}</testsuite>')
    project.plan(task("t", "done", *evidence, test_names=["test_a.py"]))
    assert bool(project.findings("stale-proof", "--today", "2026-01-12")) == is_stale
    assert f"passed {when}" in project.items()["t"]["reason"]
