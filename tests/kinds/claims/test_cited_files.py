import pytest

from proofsite.files.git import Git
from support import Folder, case, proof, task
from support.runs import remember, weakened

CHANGED = '"tests/a.py" changed'


def citing(folder, *proofs, **keys):
    return folder.plan(task("t", "done", *proofs or [proof("2026-01-10", "tests/a.py:1")], **keys))


def lapse(folder):
    return folder.items()["t"].get("lapse")


@pytest.fixture(params=["", "sub folder"])
def inner(project, request):
    """A project, at the top of its repository or not, whose proof and cited file were committed together."""
    inner = citing(Folder(project.path / request.param).write("tests/a.py", "1\n"))
    project.commit("2026-01-10")
    return inner


def test_a_change_after_the_proof_is_a_lapse_whether_or_not_it_is_committed(project, inner):
    assert lapse(inner.write("tests/a.py", "1\r\n")) is None
    assert lapse(inner.write("tests/a.py", "2")) == CHANGED
    project.commit("2026-01-11")
    assert (lapse(inner), inner.verdicts()["t"]) == (CHANGED, "partial")
    (inner.path / "tests/a.py").unlink()
    assert lapse(inner) == '"tests/a.py" was deleted'


def test_a_change_on_the_day_of_the_proof_is_none(project, inner):
    inner.write("tests/a.py", "2")
    project.commit("2026-01-10")
    assert lapse(inner) is None


@pytest.mark.parametrize("day", ["2026-01-11", None])
def test_nor_is_one_that_was_committed_along_with_the_proof(project, inner, day):
    citing(inner.write("tests/a.py", "2"), proof(day, "tests/a.py:1"))
    project.commit("2026-01-20")
    assert lapse(inner) is None
    inner.write("tests/a.py", "3")
    project.commit("2026-01-21")
    assert lapse(inner) == CHANGED


def test_moving_and_reformatting_the_plan_and_renaming_the_task_renew_nothing(project, inner):
    inner.write("tests/a.py", "2")
    project.commit("2026-01-11")
    inner.git("mv", "site_data/plan.json", "site_data/tasks.yml")
    project.commit("2026-01-12")
    evidence = "{Kind: hermetic-green, Date: 10 Jan 2026, Source: 'tests/a.py:1'}"
    inner.write("site_data/tasks.yml", f"systems: [{{id: S, tasks: [{{id: u, state: done, evidence: [{evidence}]}}]}}]")
    project.commit("2026-01-13")
    assert inner.items()["u"]["lapse"] == CHANGED


@pytest.mark.parametrize(("renewed_on", "expected"), [("branch", None), ("main", CHANGED)])
def test_a_merge_brings_a_change_that_is_older_than_the_proof(project, inner, renewed_on, expected):
    project.git("switch", "--create", "branch")
    inner.write("tests/a.py", "2")
    project.commit("2026-01-11")
    project.git("switch", renewed_on)
    citing(inner, proof("2026-01-12", "tests/a.py"))
    project.commit("2026-01-12")
    project.git("switch", "main")
    project.git("merge", "--no-ff", "branch", environment={"GIT_COMMITTER_DATE": "2026-01-15T12:00:00Z"})
    assert lapse(inner) == expected


def test_what_answers_a_lapse(project, inner):
    old = proof("2026-01-10", "tests/a.py:1")
    remember(citing(inner, old | {"kind": "runtime-verified"}, test_names=["a.py"]).junit(case("a")))
    inner.write("tests/a.py", "2")
    project.commit("2026-01-11")
    assert (inner.items()["t"]["basis"], weakened(inner)) == ("run", [])
    assert lapse(citing(inner, old, proof("2026-01-12"))) == CHANGED
    assert lapse(citing(inner, old, proof("2026-01-12", "tests/a.py"))) is None


def test_a_cited_folder_changes_with_any_file_in_it(project, inner):
    citing(inner, proof("2026-01-10", "tests/"))
    project.commit("2026-01-10")
    inner.write("tests/b.py", "")
    project.commit("2026-01-11")
    assert lapse(inner) == '"tests" changed'


@pytest.mark.parametrize(
    "tidy",
    [
        lambda inner: (inner.path / "tests/a.py").chmod(0o755),
        lambda inner: citing(inner, proof("2026-01-10", "tests/a.py::the latch opens")),
        lambda inner: (inner.git("mv", "tests", "checks"), citing(inner, proof("2026-01-10", "checks/a.py"))),
        lambda inner: inner.git("mv", "site_data/plan.json", "site_data/tasks.yml"),
    ],
)
def test_tidying_up_renews_nothing(project, inner, tidy):
    inner.write("tests/a.py", "2")
    project.commit("2026-01-11")
    tidy(inner)
    assert inner.verdicts() == {"t": "partial"}
    project.commit("2026-01-12")
    assert inner.verdicts() == {"t": "partial"}


def test_a_file_may_be_cited_anywhere_in_the_repository(project):
    inner = citing(Folder(project.path / "docs"), proof("2026-01-10", "../a.py"), proof("2026-01-10", "../../b.py"))
    project.write("a.py", "1").commit("2026-01-10")
    project.write("a.py", "2").commit("2026-01-11")
    assert lapse(inner) == '"../a.py" changed'


@pytest.mark.parametrize("name", ["a{0}.py", "tests/a{0}.py", "tests/part{0}/a{0}.py"])
def test_git_is_given_few_paths_however_many_are_cited(project, monkeypatch, name):
    files = [name.format(n) for n in range(60)]
    for file in files:
        project.write(file, "1\n")
    project.plan(*[task(file, "done", proof("2026-01-10", f"{file}:1")) for file in files]).commit("2026-01-10")
    project.write(files[7], "2\n").write("tests/uncited.py", "2\n").commit("2026-01-12")
    run, listings = Git.run, []

    def noting(git, *arguments, stdin=b""):
        if "log" in arguments:
            listings.append(stdin.split())
        return run(git, *arguments, stdin=stdin)

    monkeypatch.setattr(Git, "run", noting)
    assert [id for id, item in project.items().items() if item.get("lapse")] == [files[7]]
    assert max(map(len, listings)) < 10
