"""A GitLab pipeline. Its scripts are the real ones, in a clone with the git settings of Runner 18.6 and later."""

import re

from support.hosts.jobs_in_order import JobsInOrder
from support.hosts.server import PROJECT

_NOT_JOBS = ("default", "variables", "workflow")


class Pipeline(JobsInOrder):
    def __init__(self, host, content, ref, variables, is_protected):
        self.host, self.ref, self.is_protected = host, ref, is_protected
        self.variables = content.get("variables", {}) | variables
        self.number = next(host.numbers)
        self.jobs = {}
        for name, job in content.items():
            if name not in _NOT_JOBS and not name.startswith("."):
                job = content.get(job.get("extends"), {}) | job
                if self._allowed_by(content.get("workflow", {})) and self._allowed_by(job):
                    self.jobs[name] = job
        # A job's deployment is numbered when the job is made, and again by a retry.
        self.deployments = dict.fromkeys(self.jobs, self.number)
        self.results = {}
        self.artifacts = {}  # The files of each job.

    def again(self, *names):
        """Retry some jobs, or else all."""
        for name in names or self.jobs:
            del self.results[name]
            self.deployments[name] = next(self.host.numbers)
        return self.finish()

    def _allowed_by(self, section):
        return "rules" not in section or any(self._holds(rule["if"]) for rule in section["rules"])

    def _holds(self, condition):
        for part in condition.split(" || "):
            left, operator, right = part.split(" ", 2)
            value = self.variables.get(left[1:])
            if operator == "=~" and re.search(right.strip("/"), value or ""):
                return True
            if operator == "==" and value == (self.variables.get(right[1:]) if right[0] == "$" else right.strip('"')):
                return True
        return False

    def _needed_by(self, job):
        if "needs" not in job:
            return list(self.results)
        return [need if isinstance(need, str) else need["job"] for need in job["needs"]]

    def _result_of(self, name, job):
        needed = self._needed_by(job)
        if any(self.results[other] != "success" and not self.jobs[other].get("allow_failure") for other in needed):
            return "skipped"
        environment = _environment_of(job)
        is_deployment = environment and environment.get("action", "start") == "start"
        if is_deployment and self.deployments[name] < self.host.last_deployment:
            return "failure"  # The setting "Prevent outdated deployment jobs", which is on by default.
        folder, variables = self._start(name, job)
        if self.is_protected and environment.get("name") == "pages":
            variables["PROOFSITE_TOKEN"] = self.host.publish_token
        for other in needed:
            for path, data in self.artifacts.get(other, {}).items():
                folder.write(path, data)
        has_passed = self._shell([*job.get("before_script", ()), *job["script"]], folder, variables)
        self._shell(
            job.get("after_script", ()), folder, variables | {"CI_JOB_STATUS": "success" if has_passed else "failed"}
        )
        self._keep_artifacts(name, job.get("artifacts", {}), folder, has_passed)
        if has_passed and is_deployment:
            self.host.last_deployment = self.deployments[name]
        if has_passed and "pages" in job:
            self.host.deploy(self, folder.files(job["pages"]["publish"]))
        return "success" if has_passed else "failure"

    def _start(self, name, job):
        """Return a job's clone and its variables."""
        host, folder = self.host, self.host.new_folder()
        variables = self.variables | job.get("variables", {})
        variables |= {
            "CI_API_V4_URL": f"{host.url}/api/v4",
            "CI_JOB_NAME": name,
            "CI_JOB_TOKEN": host.new_token("fetch"),
            "CI_PAGES_URL": f"{host.url}/site",
            "CI_PROJECT_DIR": str(folder.path),
            "CI_PROJECT_ID": "1",
            "CI_PROJECT_URL": f"{host.url}/{PROJECT}",
            "CI_SERVER_PROTOCOL": "http",
            "CI_SERVER_URL": host.url,
        }
        address, commit = f"{host.url}/{PROJECT}.git", variables["CI_COMMIT_SHA"]
        settings = host.new_folder().write("runner.conf", self._git_settings(address, variables["CI_JOB_TOKEN"]))
        folder.git("init")
        folder.git("config", "include.path", settings.path / "runner.conf")
        folder.git("remote", "add", "origin", address)
        depth = [] if variables.get("GIT_DEPTH") == "0" else ["--depth=1"]
        assert host.execute(["git", "fetch", "--quiet", *depth, "origin", commit], folder.path, variables), host.log
        folder.git("checkout", commit)
        return folder, variables

    def _git_settings(self, address, token):
        settings = "[credential]\ninteractive = never\n"
        if self.host.runner_uses_helper:
            helper = '"!f() { test $1 != get || echo password=$CI_JOB_TOKEN; }; f"'
            return (
                f'{settings}[credential "{self.host.url}"]\nhelper =\nhelper = {helper}\nusername = gitlab-ci-token\n'
            )
        with_token = address.replace("://", f"://gitlab-ci-token:{token}@")
        return f'{settings}[url "{with_token}"]\ninsteadOf = {address}\n'

    def _shell(self, lines, folder, variables):
        return self.host.execute(["bash", "-eo", "pipefail", "-c", "\n".join(lines)], folder.path, variables)

    def _keep_artifacts(self, name, settings, folder, has_passed):
        self.artifacts[name] = {}
        if has_passed or settings.get("when") == "always":
            wanted = tuple(f"{path}/" for path in settings.get("paths", ()))
            self.artifacts[name] = {
                path: data for path, data in folder.files().items() if f"{path}/".startswith(wanted)
            }


def _environment_of(job):
    environment = job.get("environment", {})
    return {"name": environment} if isinstance(environment, str) else environment
