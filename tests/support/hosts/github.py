"""GitHub: its API, and the events that start a workflow."""

from fnmatch import fnmatchcase

import yaml

from support.hosts.github_runs import Run
from support.hosts.server import PROJECT, Host

_REPOSITORY = f"/api/repos/{PROJECT}"


class GitHub(Host):
    bot = "github-actions[bot]"
    routes = (
        (f"GET {_REPOSITORY}", "_repository"),
        (f"GET {_REPOSITORY}/pages", "_pages"),
        (f"POST {_REPOSITORY}/pages/deployments", "_deploy"),
        (f"GET {_REPOSITORY}/pages/deployments/(.+)", "_deployment"),
        (f"POST {_REPOSITORY}/pages/deployments/(.+)/cancel", "_cancel"),
        (f"GET {_REPOSITORY}/pulls/7", "_pull_request"),
        (f"GET {_REPOSITORY}/issues/7/comments", "_comments"),
        (f"POST {_REPOSITORY}/issues/7/comments", "_write_comment"),
        (f"PATCH {_REPOSITORY}/issues/comments/(.+)", "_write_comment"),
        ("GET /identity", "_identity"),
    )

    def __init__(self, path, programs):
        super().__init__(path, programs)
        self.is_private = True
        self.has_public_pages = False  # None if Pages is off.
        self.lets_tags_deploy = True
        self.end_of_deployments = "succeed"
        self.artifacts = {}  # The files of each, by its id.
        self.deployments = {}  # The status of each, by its version.
        self.request_head = ""

    def push(self, ref, **options):
        return self.event("push", ref, **options)

    def request(self, branch, is_fork=False, **options):
        """A pull request from a branch, whose jobs get its merge with main."""
        self.request_head = self.remote.git("rev-parse", branch)
        merge = self.remote.git("commit-tree", f"{branch}^{{tree}}", "-p", "main", "-p", branch, "-m", "Merge")
        self.remote.git("update-ref", "refs/pull/7/merge", merge)
        run = self.event("pull_request", "refs/pull/7/merge", **options)
        run.is_fork = is_fork
        run.contexts |= {"github.event.pull_request.number": 7, "github.event.pull_request.head.sha": self.request_head}
        return run

    def event(self, name, ref, workflow=".github/workflows/proofsite.yml"):
        """Return the run that an event starts, with no job done yet, or None if the workflow does not listen to it."""
        content = yaml.safe_load(self.remote.git("show", f"{ref}:{workflow}"))
        triggers = content[True]  # YAML reads `on` so.
        _, kind, short = ref.split("/", 2)
        if name not in triggers:
            return None
        patterns = triggers["push"].get("tags" if kind == "tags" else "branches", ())
        if name == "push" and not any(fnmatchcase(short, pattern) for pattern in patterns):
            return None
        contexts = {
            "github.event_name": name,
            "github.ref": ref,
            "github.ref_name": short,
            "github.ref_type": "tag" if kind == "tags" else "branch",
            "github.sha": self.remote.git("rev-parse", f"{ref}^{{commit}}"),
            "github.event.repository.default_branch": "main",
            "github.event.repository.private": self.is_private,
        }
        return Run(self, content, contexts)

    def left_waiting(self, runs, job):
        """Of runs whose job waits for its concurrency group, in the order that they came, those not cancelled."""
        concurrency = runs[0].jobs[job].get("concurrency")
        if concurrency is None or concurrency.get("queue") == "max":
            return runs
        return runs[-1:]

    def deploy(self, artifact, version):
        """A version that was deployed before succeeds again, and changes nothing."""
        if self.deployments.get(version) == "succeed":
            return
        self.deployments[version] = self.end_of_deployments
        if self.end_of_deployments == "succeed":
            self.site = self.artifacts[artifact]

    def _repository(self, call):
        return (200, {"private": self.is_private}) if call.token in self.tokens else (404, {})

    def _pages(self, call):
        if self.has_public_pages is None or not self.may(call, "pages:read"):
            return 404, {}
        return 200, {"public": self.has_public_pages}

    def _identity(self, call):
        return (200, {"value": self.new_token("origin")}) if self.may(call, "id-token:write") else (403, {})

    def _deploy(self, call):
        version = call.fields["pages_build_version"]
        if not self.may(call, "pages:write") or self.tokens.get(call.fields["oidc_token"]) != {"origin"}:
            return 403, {}
        if self.remote.spawn("git", "cat-file", "commit", version).returncode:
            return 404, {}
        self.deploy(call.fields["artifact_id"], version)
        return 200, {"id": version, "page_url": f"{self.url}/site/"}

    def _deployment(self, call, version):
        return (200, {"status": self.deployments[version]}) if self.may(call, "pages:read") else (404, {})

    def _cancel(self, call, version):
        self.deployments[version] = "deployment_cancelled"
        return 204, None

    def _pull_request(self, call):
        return (200, {"head": {"sha": self.request_head}}) if self.may(call, "pull-requests:read") else (403, {})

    def _comments(self, call):
        return (200, self.page_of_comments(call)) if self.may(call, "pull-requests:read") else (403, {})

    def _write_comment(self, call, number=None):
        if not self.may(call, "pull-requests:write"):
            return 403, {"message": "Resource not accessible by integration"}
        if number is None:
            return 201, self.add_comment(self.bot, call.fields["body"])
        self.comments[int(number)]["body"] = call.fields["body"]
        return 200, self.comments[int(number)]
