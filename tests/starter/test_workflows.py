import json
import re
import sys

import pytest
import yaml

from support import Folder, junit, row
from support.branches import BRANCH, add_to_branch, published, runs
from support.hosts import installed
from support.hosts.github import GitHub
from support.hosts.gitlab import GitLab
from support.hosts.server import SECRET
from support.hosts.teams import Team
from support.receipts import RED_B, A, B

FILES = {"github": ".github/workflows/proofsite.yml", "gitlab": ".gitlab-ci.yml"}
GREEN, RED = ["verified", "verified"], ["verified", "failed"]
on_github = pytest.mark.parametrize("host", [GitHub], indirect=True)
on_gitlab = pytest.mark.parametrize("host", [GitLab], indirect=True)


@pytest.fixture(scope="module")
def programs():
    with installed.programs() as folder:
        yield folder


@pytest.fixture(params=[GitHub, GitLab])
def host(request, tmp_path, programs):
    with request.param(tmp_path / "host", programs).serving() as host:
        yield host
    print(host.log)
    assert SECRET not in host.log + str(host.comments)
    assert [name for name, data in host.site.items() if SECRET.encode() in data] == []


@pytest.fixture
def new_team(host, tmp_path):
    return Team(tmp_path / "team", host)


@pytest.fixture
def team(new_team):
    new_team.start()
    return new_team


def passes(run):
    assert run.finish().failed == []
    return run


def has_branch(host, name=BRANCH):
    return bool(host.remote.git("branch", "--list", name))


def workflow_of(host, name):
    """On GitLab, one pipeline has the jobs of all projects."""
    return {"workflow": f".github/workflows/proofsite-{name}.yml"} if isinstance(host, GitHub) else {}


def fits_schema(folder, service, *files):
    schema = {"github": "vendor.github-workflows", "gitlab": "vendor.gitlab-ci"}[service]
    done = folder.spawn(sys.executable, "-m", "check_jsonschema", "--builtin-schema", schema, *files)
    assert done.returncode == 0, done.stdout


def test_a_workflow_fits_the_branch_and_the_per_run_folders(project):
    project.ledger(row(), name=".run/l.tsv").write(".gitignore", ".run/").git("init", "--initial-branch=c++")
    project.ok("init", ".run/l.tsv", "--ci", "github")
    text = project.read(FILES["github"])
    assert yaml.safe_load(text)[True]["push"]["branches"] == [r"c\+\+"]
    assert "folders=(.run .proofsite)" in text


def test_a_token_in_the_git_url_is_not_written(project):
    project.ledger(row())
    assert "SECRET" not in project.refused("init", "--ci", "github", "--git-url", "https://a:SECRET@git.example.com/p")
    assert not project.has(".github")


@pytest.mark.parametrize("service", FILES)
def test_each_project_of_a_repository_gets_a_valid_workflow_at_the_top(project, service):
    project.git("init")
    said = [
        Folder(project.path / folder).ledger(row()).ok("init", "--ci", service).err
        for folder in (".", "a/b", "a-b", "a b", "Prüfstand: 'x'")
    ]
    files = [name for name in project.files() if re.match(r"\.git(hub|lab).*yml", name)]
    texts = [project.read(name) for name in files]
    assert len({re.search("PAGES_BRANCH: (.*)", text)[1] for text in texts}) == 5
    assert [text for text in texts if re.search("@[A-Z_]+@", text)] == []
    assert [f"one Pages site, which {FILES[service]} deploys" in text for text in said] == [False, *[True] * 4]
    assert ("Add `- local: .gitlab/proofsite-a--b.yml`" in said[1]) == (service == "gitlab")
    fits_schema(project, service, *files)


def test_a_sub_folders_paths_are_given_from_the_top(project):
    project.git("init")
    inner = Folder(project.path / "a/b")
    inner.config(
        "sources: {t: {kind: tests, per_run: true, path: [../out/*.xml, 'x {env}/j.xml', ../../../far/j.xml]}}"
    )
    assert "Wrote ../../.github/workflows/proofsite-a--b.yml." in inner.ok("init", "--ci", "github").err
    assert "folders=(a/out 'a/b/x '?* a/b/.proofsite)" in project.read(".github/workflows/proofsite-a--b.yml")
    assert "move ../../.github/workflows/proofsite-a--b.yml aside" in inner.ok("init", "--ci", "github").err


def test_a_workflow_that_was_moved_aside_is_not_taken_for_another_projects(project):
    project.ledger(row()).ok("init", "--ci", "github")
    old = (project.path / FILES["github"]).rename(project.path / ".github/workflows/proofsite-old.yml")
    project.ok("init", "--ci", "github")
    assert project.read(FILES["github"]) == old.read_text(encoding="utf-8")


def test_a_folder_that_a_host_would_expand_is_refused(project):
    project.git("init")
    assert "rename the folder" in Folder(project.path / "$HOME").ledger(row()).refused("init", "--ci", "gitlab")


def test_no_script_has_an_expression_in_it(project):
    project.ledger(row()).ok("init", "--ci", "github")
    jobs = yaml.safe_load(project.read(FILES["github"]))["jobs"].values()
    assert [step for job in jobs for step in job["steps"] if "${{" in step.get("run", "")] == []


def test_a_merge_is_deployed_then_its_second_run_and_then_the_stamp_of_a_bad_commit(team, host):
    run = passes(team.merge())
    assert team.shown() == GREEN

    add_to_branch(host.remote, ".well-known/security.txt", "Write to us.")
    team.tests_give(A, RED_B)
    passes(run.again())
    assert team.shown() == RED
    assert host.site == published(host.remote).files()
    assert not any(each.get("modified") for each in runs(host.remote))

    assert team.write("site_data/plan.json", "{").merge().finish().failed
    assert b"could not be reported" in host.site["report/-/stamp.svg"]


def test_neither_a_tag_nor_an_old_run_displaces_the_newest_commit(team, host):
    old = passes(team.merge())
    team.tests_give(A, RED_B)
    new = team.merge().finish(until="publish")
    if isinstance(host, GitHub):
        assert [host.left_waiting([new, old], job)[0] for job in ("publish", "deploy")] == [new, new]

    team.git("switch", "--create", "maintenance", "HEAD~")
    team.write("fix.txt", "").commit()
    team.tests_give(A, B)
    passes(team.tag("v1.0"))
    assert team.shown("releases/v1.0") == GREEN

    passes(new)
    assert team.shown() == RED
    passes(old.again("publish"))
    assert (team.shown(), team.shown("releases/v1.0")) == (RED, GREEN)


def test_other_branches_and_tags_start_nothing(team, host):
    team.commit()
    assert (host.push(team.push("refs/heads/v1")), team.tag("nightly")) == (None, None)


def test_a_tags_name_is_only_ever_a_name(team, host):
    team.merge()
    assert team.tag('v1";>ran;"$(>ran)').finish().failed
    assert "letters" in host.log
    assert list(host.path.glob("jobs/*/ran")) == []


def test_one_comment_follows_a_request(team, host):
    passes(team.merge())
    host.add_comment("someone", f"<!-- {BRANCH} -->\nCopied.")
    host.add_comment(host.bot, f"<!-- {BRANCH}-other -->\nAnother project's.")
    for _ in range(200):
        host.add_comment("someone", "Talk.")
    others = json.dumps(host.comments)

    team.tests_give(A, RED_B)
    old = team.propose().finish()
    assert (old.done, old.failed) == (["data", "check"], ["check"])
    assert "Newly failed" in host.comments[-1]["body"]
    assert "weakened: 2 errors" in host.log
    if isinstance(host, GitHub):
        assert "Newly failed" in old.summary

    team.tests_give(A, B)
    passes(team.propose())
    old.again("check")
    assert "No verdict, status, layer or claim changed" in host.comments[-1]["body"]
    assert team.git("rev-parse", "HEAD") in host.comments[-1]["body"]

    assert team.write("site_data/plan.json", "{").propose().finish().failed == ["check"]
    assert "could not be compared" in host.comments[-1]["body"]
    assert json.dumps(host.comments[:-1]) == others


def test_a_forks_request_is_checked_without_a_comment(team, host):
    team.merge()
    assert passes(team.propose(is_fork=True)).done == ["data", "check"]
    assert host.comments == []
    assert "Traceback" not in host.log


def test_the_exit_code_of_the_teams_command_reaches_the_check(team, host):
    team.merge()
    host.variables["CODE"] = "3"
    assert team.propose().finish().failed == ["check"]
    assert "exited with 3" in host.log
    assert "No report is published yet" in host.comments[0]["body"]


def test_a_step_that_fails_before_the_tests_leaves_no_old_result_green(new_team):
    new_team.start("rig", command="exit 1")
    new_team.write("rig/results/j.xml", junit(A, B)).git("add", "--force", "rig/results")
    new_team.merge(**workflow_of(new_team.host, "rig")).finish()
    assert new_team.shown() == ["partial", "partial"]


def test_two_projects_in_sub_folders_keep_apart(new_team, host):
    team = new_team
    team.start("rigs/one")
    team.start("two")
    if isinstance(host, GitLab):
        team.write(".gitlab-ci.yml", team.read(".gitlab-ci.yml") + "  - local: .gitlab/proofsite-two.yml\n")
    passes(team.merge(**workflow_of(host, "rigs--one")))
    if isinstance(host, GitHub):
        passes(host.push("refs/heads/main", **workflow_of(host, "two")))
    assert has_branch(host, f"{BRANCH}-two")
    assert host.site.keys() == set(host.remote.git("ls-tree", "-r", "--name-only", f"{BRANCH}-rigs--one").splitlines())
    assert team.shown() == GREEN
    team.tests_give(A, RED_B)
    team.propose(**workflow_of(host, "rigs--one")).finish(until="data-two")
    assert "Newly failed" in host.comments[0]["body"]


@on_github
def test_a_merge_queue_checks_and_never_publishes(team, host):
    team.commit()
    run = passes(host.event("merge_group", team.push("refs/heads/gh-readonly-queue/main/pr-7")))
    assert (run.done, host.comments) == (["data", "check"], [])


@on_github
def test_a_run_by_hand_publishes_only_the_default_branch(team, host):
    team.commit()
    assert passes(host.event("workflow_dispatch", team.push("refs/tags/main"))).done == ["data"]


@on_github
def test_a_failed_deployment_fails_its_job_which_can_run_again_alone(team, host):
    host.end_of_deployments = "deployment_failed"
    run = team.merge().finish()
    assert (run.failed, host.site) == (["deploy"], {})
    host.end_of_deployments = "updating_pages"
    assert run.again("deploy").failed == ["deploy"]
    assert list(host.deployments.values()) == ["deployment_cancelled"]
    host.end_of_deployments = "succeed"
    passes(run.again("deploy"))
    assert team.shown() == GREEN


@on_github
def test_a_second_attempt_that_makes_no_data_does_not_take_that_of_the_first(team, host):
    run = passes(team.merge())
    run.jobs["data"]["steps"].insert(0, {"run": "exit 1", "working-directory": "."})
    assert run.again().failed == ["data", "publish"]
    assert b"could not be reported" in host.site["report/-/stamp.svg"]


@on_github
def test_a_tag_that_may_not_deploy_is_still_frozen(team, host):
    team.merge()
    host.lets_tags_deploy = False
    assert team.tag("v2").finish().failed == ["deploy"]
    assert published(host.remote).has("releases/v2/report.json")


@on_github
def test_no_folders_to_pack_is_no_failure(team):
    team.write(FILES["github"], re.sub(r"folders=\(.*\)", "folders=()", team.read(FILES["github"])))
    assert team.merge().finish(until="check").failed == []


@on_github
@pytest.mark.parametrize(
    ("audience", "is_private", "has_public_pages", "goes_on"),
    [
        ("internal", True, True, False),
        ("internal", True, None, False),
        ("internal", False, False, False),
        ("misspelt", True, True, False),
        ("public", False, True, True),
    ],
)
def test_github_stops_before_open_pages(team, host, audience, is_private, has_public_pages, goes_on):
    host.is_private, host.has_public_pages = is_private, has_public_pages
    run = team.config(f"audience: {audience}\n{team.read('proofsite.yml')}").merge().finish()
    assert (not run.failed, has_branch(host), "deploy" in run.done) == (goes_on, goes_on, goes_on)
    assert bool(run.artifacts) == (is_private or goes_on)


@on_gitlab
@pytest.mark.parametrize(
    ("visibility", "level", "answer", "deployed"),
    [
        ("private", "private", 200, []),
        ("private", "private", 404, ["index.html"]),
        ("private", "public", 302, []),
        ("public", "private", 302, []),
    ],
)
def test_gitlab_stops_before_open_pages(team, host, visibility, level, answer, deployed):
    host.project, host.answer_to_strangers = {"visibility": visibility, "pages_access_level": level}, answer
    assert team.merge().finish().failed
    assert (has_branch(host), list(host.site)) == (False, deployed)


@on_gitlab
def test_the_push_gets_past_the_runners_credential_helper(team, host):
    host.runner_uses_helper = True
    passes(team.merge())
    assert team.shown() == GREEN


@on_gitlab
def test_a_tag_that_is_not_protected_says_so(team, host):
    team.merge()
    host.protects_tags = False
    assert team.tag("v2").finish().failed == ["publish"]
    assert "Is this branch or tag protected?" in host.log
