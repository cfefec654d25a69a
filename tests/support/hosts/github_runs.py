"""A run of a GitHub workflow. Its scripts are the real ones, and its actions are stand-ins."""

import base64
from dataclasses import dataclass, field
from pathlib import Path

from support import Folder
from support.hosts.expressions import all_expanded, expanded, holds
from support.hosts.jobs_in_order import JobsInOrder
from support.hosts.server import PROJECT

_WITHOUT_WAITING = "import runpy, sys, time; time.sleep = lambda seconds: None; runpy.run_path(sys.argv[1])"
_SHELLS = {
    "bash": ["bash", "--noprofile", "--norc", "-eo", "pipefail"],
    "python": ["python", "-P", "-c", _WITHOUT_WAITING],
}


class ActionError(Exception):
    pass


@dataclass
class Run(JobsInOrder):
    host: object
    workflow: dict
    contexts: dict
    is_fork: bool = False
    attempt: int = 1
    results: dict = field(default_factory=dict)
    artifacts: dict = field(default_factory=dict)  # The id of each, by its name. Later attempts keep them.
    summary: str = ""

    @property
    def jobs(self):
        return self.workflow["jobs"]

    def again(self, *names):
        """Run some jobs again with those that need them, or else all."""
        self.attempt += 1
        for name, job in self.jobs.items():
            if not names or name in names or ("needs" in job and job["needs"] not in self.results):
                del self.results[name]
        return self.finish()

    def _result_of(self, name, job):
        self.contexts = {key: value for key, value in self.contexts.items() if not key.startswith(f"needs.{name}.")}
        has_passed = "needs" not in job or self.results[job["needs"]] == "success"
        if not holds(job.get("if", "success()"), self.contexts, has_passed):
            return "skipped"
        if "environment" in job and self.contexts["github.ref_type"] == "tag" and not self.host.lets_tags_deploy:
            return "failure"
        runner = _Runner(self, job)
        has_passed = runner.run_steps()
        for output, value in all_expanded(job.get("outputs", {}), runner.contexts).items():
            self.contexts[f"needs.{name}.outputs.{output}"] = value
        return "success" if has_passed else "failure"


class _Runner:
    """One job, on a fresh machine."""

    def __init__(self, run, job):
        self.run, self.job, self.host = run, job, run.host
        self.workspace, self.temp = self.host.new_folder(), self.host.new_folder()
        self.token = self.host.new_token(*self._rights())
        self.environment = dict(run.workflow["env"])
        self.contexts = run.contexts | {
            "github.run_attempt": run.attempt,
            "github.token": self.token,
            "runner.temp": str(self.temp.path),
        }

    def run_steps(self):
        has_passed = True
        for step in self.job["steps"]:
            self.contexts |= {f"env.{name}": value for name, value in self.environment.items()}
            outcome, outputs = "skipped", {}
            if holds(step.get("if", "success()"), self.contexts, has_passed):
                outcome, outputs = self._action(step) if "uses" in step else self._script(step)
            if outcome == "failure" and not step.get("continue-on-error"):
                has_passed = False
            self.contexts[f"steps.{step.get('id')}.outcome"] = outcome
            self.contexts |= {f"steps.{step.get('id')}.outputs.{name}": value for name, value in outputs.items()}
        return has_passed

    def _rights(self):
        rights = set()
        for scope, level in self.job["permissions"].items():
            rights.add(f"{scope}:read")
            if level == "write" and not self.run.is_fork:
                rights.add(f"{scope}:write")
        return [{"contents:read": "fetch", "contents:write": "push"}.get(right, right) for right in rights]

    def _script(self, step):
        settings = self.run.workflow["defaults"]["run"] | step
        files = self.host.new_folder().write("script", expanded(step["run"], self.contexts))
        variables = {
            "GITHUB_API_URL": f"{self.host.url}/api",
            "GITHUB_REPOSITORY": PROJECT,
            "GITHUB_WORKFLOW": self.run.workflow["name"],
            "GITHUB_WORKSPACE": str(self.workspace.path),
            "RUNNER_TEMP": str(self.temp.path),
            "ACTIONS_ID_TOKEN_REQUEST_URL": f"{self.host.url}/identity",
            "ACTIONS_ID_TOKEN_REQUEST_TOKEN": self.token,
        }
        for name in ("GITHUB_ENV", "GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY"):
            variables[name] = str(files.write(name, "").path / name)
        has_passed = self.host.execute(
            [*_SHELLS[settings["shell"]], files.path / "script"],
            self.workspace.path / settings.get("working-directory", "."),
            variables | self.environment | all_expanded(step.get("env", {}), self.contexts),
        )
        self.environment |= _pairs(files.read("GITHUB_ENV"))
        self.run.summary += files.read("GITHUB_STEP_SUMMARY")
        return "success" if has_passed else "failure", _pairs(files.read("GITHUB_OUTPUT"))

    def _action(self, step):
        name = step["uses"].removeprefix("actions/").partition("@")[0].replace("-", "_")
        try:
            return "success", getattr(self, f"_{name}")(all_expanded(step.get("with", {}), self.contexts)) or {}
        except ActionError as error:
            self.host.log += f"{step['uses']}: {error}\n"
            return "failure", {}

    def _checkout(self, inputs):
        """Without `ref`, it takes the run's commit, even in a re-run. The token goes in a header."""
        git = self.workspace.git
        header = f"http.{self.host.url}/.extraheader"
        git("init")
        git("remote", "add", "origin", f"{self.host.url}/{PROJECT}.git")
        git(
            "config",
            header,
            f"AUTHORIZATION: basic {base64.b64encode(f'x-access-token:{self.token}'.encode()).decode()}",
        )
        wanted = ["--depth=1", "origin", inputs.get("ref", self.contexts["github.sha"])]
        if inputs.get("fetch-depth") == "0":
            wanted = [*wanted[1:], "+refs/heads/*:refs/remotes/origin/*", "+refs/tags/*:refs/tags/*"]
        if not self.host.execute(["git", "fetch", "--quiet", *wanted], self.workspace.path, {}):
            raise ActionError("the fetch failed")
        git("checkout", "FETCH_HEAD")
        if inputs.get("persist-credentials") == "False":
            git("config", "--unset", header)
        return {"commit": git("rev-parse", "HEAD")}

    def _setup_python(self, inputs):
        pass

    def _upload_artifact(self, inputs):
        if inputs["name"] in self.run.artifacts:
            raise ActionError("an artifact with this name already exists on the workflow run")
        path = self.workspace.path / inputs["path"]
        files = {path.name: path.read_bytes()} if path.is_file() else Folder(path).files()
        left_out = (".git/", ".github/") if inputs.get("include-hidden-files") == "True" else "."
        number = self.run.artifacts[inputs["name"]] = next(self.host.numbers)
        self.host.artifacts[number] = {name: data for name, data in files.items() if not name.startswith(left_out)}
        return {"artifact-id": number}

    def _upload_pages_artifact(self, inputs):
        return {"artifact_id": self._upload_artifact({"name": "github-pages"} | inputs)["artifact-id"]}

    def _download_artifact(self, inputs):
        if inputs["name"] not in self.run.artifacts:
            raise ActionError("there is no such artifact")
        for name, data in self.host.artifacts[self.run.artifacts[inputs["name"]]].items():
            Folder(Path(inputs["path"])).write(name, data)

    def _deploy_pages(self, inputs):
        self.host.deploy(self.run.artifacts[inputs.get("artifact_name", "github-pages")], self.contexts["github.sha"])


def _pairs(text):
    return dict(line.split("=", 1) for line in text.splitlines())
