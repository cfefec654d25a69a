import json
import os
import re
import sys
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import pytest
import yaml

from support import Folder, junit, row, served
from support.receipts import A, B, gated, standing, writing

FILES = {"github": ".github/workflows/proofsite.yml", "gitlab": ".gitlab-ci.yml"}


def workflow(project, host):
    project.ledger(row()).ok("init", "--ci", host, "--git-url", "https://git.example.com/p.git", "--commit", "0123456")
    return yaml.safe_load(project.read(FILES[host]))


def shell(project, script, **variables):
    path = os.pathsep.join([str(project.path / "bin"), str(Path(sys.executable).parent), os.environ["PATH"]])
    return project.spawn(
        "bash", "-eo", "pipefail", "-c", script, environment={"PATH": path, "no_proxy": "127.0.0.1", **variables}
    )


class GitLab(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/guarded":
            return super().do_GET()
        self.send_response(302)
        self.send_header("Location", "/users/sign_in")
        return self.end_headers()

    def log_message(self, *arguments):
        pass


def test_a_workflow_fits_the_branch_and_the_per_run_folders(project):
    project.ledger(row(), name=".run/l.tsv").write(".gitignore", ".run/").git("init", "--initial-branch=trunk")
    project.ok("init", ".run/l.tsv", "--ci", "github")
    assert all(
        text in project.read(".github/workflows/proofsite.yml")
        for text in ('branches: ["trunk"]', "folders=(.run .proofsite)")
    )


@pytest.mark.parametrize(("host", "schema"), [("github", "github-workflows"), ("gitlab", "gitlab-ci")])
def test_it_fits_its_hosts_schema(project, host, schema):
    content = workflow(project, host)
    assert content["env" if host == "github" else "variables"]["PROOFSITE_COMMIT"] == "0123456"
    done = project.spawn(sys.executable, "-m", "check_jsonschema", "--builtin-schema", f"vendor.{schema}", FILES[host])
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    ("audience", "private", "pages", "goes_on"),
    [
        ("internal", "true", "echo false", True),
        ("internal", "true", "echo true", False),
        ("internal", "true", "exit 1", False),
        ("internal", "false", "echo false", False),
        ("misspelt", "true", "echo true", False),
        ("public", "false", "echo true", True),
    ],
)
def test_github_stops_before_open_pages(project, audience, private, pages, goes_on):
    steps = workflow(project, "github")["jobs"]["publish"]["steps"]
    (script,) = [step["run"] for step in steps if "open to the world" in step.get("name", "")]
    project.write("bin/gh", f'#!/bin/sh\ncase "$2" in */pages) {pages};; *) echo {private};; esac\n')
    (project.config(f"audience: {audience}").path / "bin/gh").chmod(0o755)
    assert (shell(project, script, GITHUB_REPOSITORY="o/r").returncode == 0) == goes_on


@pytest.mark.parametrize(
    ("visibility", "level", "pages", "goes_on"),
    [
        ("private", "private", "guarded", True),
        ("private", "private", "open", False),
        ("private", "private", "missing", False),
        ("private", "public", "guarded", False),
        ("public", "private", "guarded", False),
    ],
)
def test_gitlab_stops_before_open_pages(project, visibility, level, pages, goes_on):
    script = "\n".join(workflow(project, "gitlab")["pages"]["script"][:2]) + "\necho WENT ON"
    project.write("projects/1", {"visibility": visibility, "pages_access_level": level}).write("open", "hello")
    with served(project.path, GitLab) as url:
        done = shell(
            project, script, CI_API_V4_URL=url, CI_PROJECT_ID="1", CI_PAGES_URL=f"{url}/{pages}", PROOFSITE_TOKEN="t"
        )
    assert ("WENT ON" in done.stdout) == goes_on


def test_the_steps_of_both_hosts_publish_and_then_catch_a_regression(project, tmp_path):
    github, gitlab = workflow(project, "github")["jobs"], workflow(project, "gitlab")
    Folder(tmp_path / "remote.git").git("init", "--bare")
    project.ok("generate")
    project.commit()
    project.git("remote", "add", "origin", tmp_path / "remote.git")
    variables = {"PAGES_BRANCH": "proofsite-pages", "RUNNER_TEMP": str(tmp_path), "GITHUB_ENV": str(tmp_path / "env")}
    variables |= {"GITHUB_STEP_SUMMARY": str(tmp_path / "summary"), "CI_PROJECT_URL": str(tmp_path / "remote")}

    def run(job, name):
        (script,) = [step["run"] for step in github[job]["steps"] if step.get("name", "").startswith(name)]
        return shell(project, script, **variables).returncode

    assert [run("data", "Pack"), run("check", "Unpack"), run("check", "Check")] == [0, 0, 0]
    assert [run("publish", "Publish"), run("publish", "Unpack")] == [0, 0]
    assert json.loads((tmp_path / "pages/report/report.json").read_bytes())["format"] == 1
    project.ledger(row(level="none")).ok("generate")
    assert [run("data", "Pack"), run("check", "Unpack")] == [0, 0]
    variables |= dict([(tmp_path / "env").read_text(encoding="utf-8").strip().split("=")])
    assert [run("check", "Check"), run("check", "Show"), run("check", "Build")] == [1, 0, 0]
    assert "Weakened (1)" in (tmp_path / "summary").read_text(encoding="utf-8")

    assert shell(project, gitlab["check"]["script"][0], **variables).returncode == 1
    assert "Weakened (1)" in project.read("proofsite-diff.md")
    project.ledger(row(level="nope"))
    assert (
        shell(
            project, "\n".join(gitlab["pages"]["script"][::2]), CI_SERVER_URL="https://x.example", **variables
        ).returncode
        == 0
    )
    assert "could not be reported" in project.read("proofsite-public/report/-/stamp.svg")
    assert shell(project, gitlab["published"]["script"][0]).returncode == 1


def test_a_token_in_the_git_url_is_not_written(project):
    project.ledger(row())
    assert "SECRET" not in project.refused("init", "--ci", "github", "--git-url", "https://a:SECRET@git.example.com/p")
    assert not project.has(".github")


@pytest.mark.parametrize("host", FILES)
def test_the_exit_code_of_the_teams_command_reaches_the_check_in_another_job(project, tmp_path, host):
    gated(project).ok("init", "--ci", host)
    content = yaml.safe_load(project.read(FILES[host]))
    project.write("suite.py", f"import subprocess, sys; sys.exit(subprocess.call({writing(3, j=A + B)!r}))")
    if host == "github":
        steps = {step.get("name", "")[:4]: step.get("run") for step in content["jobs"]["data"]["steps"]}
        own, pack = steps["YOUR"], steps["Pack"]
    else:
        (own,) = content["data"]["script"]
        pack = f'tar --create --file "$RUNNER_TEMP/data.tar" {" ".join(content["data"]["artifacts"]["paths"])}'
    assert shell(project, re.sub(r'echo ".*"', "python suite.py", own)).returncode == 0
    assert shell(project, pack, RUNNER_TEMP=str(tmp_path)).returncode == 0
    job = gated(Folder(tmp_path / "job"))
    job.spawn("tar", "--extract", "--file", str(tmp_path / "data.tar"), check=True)
    assert "exited with 3" in job.run("check", "--only", "rules").out


@pytest.mark.parametrize("host", FILES)
def test_a_step_that_fails_before_the_tests_leaves_no_old_result_green(project, host):
    gated(project).write("results/j.xml", junit(A, B)).ok("init", "--ci", host)
    content = yaml.safe_load(project.read(FILES[host]))
    if host == "github":
        (script,) = [step["run"] for step in content["jobs"]["data"]["steps"] if "'failure'" in step.get("if", "")]
    else:
        (script,) = content["data"]["after_script"]
        assert shell(project, script, CI_JOB_STATUS="success").returncode == 0
    assert standing(project) == ("verified", "verified", False)
    assert shell(project, script, CI_JOB_STATUS="failed").returncode == 0
    assert standing(project) == ("partial", "partial", True)
