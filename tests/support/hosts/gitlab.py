"""GitLab: its API, its Pages, and the events that start a pipeline."""

import yaml

from support.hosts.gitlab_pipelines import Pipeline
from support.hosts.server import Host

_REQUEST = "/api/v4/projects/1/merge_requests/7"


class GitLab(Host):
    bot = 99
    routes = (
        ("GET /api/v4/user", "_user"),
        ("GET /api/v4/projects/1", "_project"),
        (f"GET {_REQUEST}", "_merge_request"),
        (f"GET {_REQUEST}/notes", "_notes"),
        (f"POST {_REQUEST}/notes", "_write_note"),
        (f"PUT {_REQUEST}/notes/(.+)", "_write_note"),
        ("GET /site", "_pages"),
    )

    def __init__(self, path, programs):
        super().__init__(path, programs)
        self.project = {"visibility": "private", "pages_access_level": "private"}
        self.answer_to_strangers = 302
        # A runner's FF_GIT_URLS_WITHOUT_TOKENS: a credential helper in place of the rewritten address.
        self.runner_uses_helper = False
        self.protects_tags = True
        self.publish_token = self.new_token("fetch", "push", "read_api")
        self.comment_token = self.new_token("read_api", "api")
        self.last_deployment = 0  # To the environment.
        self.pipeline_of_site = 0
        self.request_head = ""

    def push(self, ref):
        _, kind, name = ref.split("/", 2)
        variables = {"CI_PIPELINE_SOURCE": "push", "CI_COMMIT_TAG" if kind == "tags" else "CI_COMMIT_BRANCH": name}
        is_protected = self.protects_tags if kind == "tags" else name == "main"
        return self._pipeline(ref, variables, is_protected, is_fork=False)

    def request(self, branch, is_fork=False):
        self.request_head = self.remote.git("rev-parse", branch)
        variables = {
            "CI_PIPELINE_SOURCE": "merge_request_event",
            "CI_MERGE_REQUEST_PROJECT_ID": "1",
            "CI_MERGE_REQUEST_IID": "7",
            "CI_MERGE_REQUEST_SOURCE_BRANCH_SHA": "",
        }
        return self._pipeline(f"refs/heads/{branch}", variables, is_protected=False, is_fork=is_fork)

    def _pipeline(self, ref, variables, is_protected, is_fork):
        """Return a pipeline with no job done yet, or None if it would have no jobs."""
        content = yaml.safe_load(self.remote.git("show", f"{ref}:.gitlab-ci.yml"))
        for included in content.pop("include", ()):
            content |= yaml.safe_load(self.remote.git("show", f"{ref}:{included['local']}"))
        variables |= {"CI_COMMIT_SHA": self.remote.git("rev-parse", f"{ref}^{{commit}}"), "CI_DEFAULT_BRANCH": "main"}
        if not is_fork:
            variables["PROOFSITE_COMMENT_TOKEN"] = self.comment_token
        pipeline = Pipeline(self, content, ref, variables, is_protected)
        return pipeline if pipeline.jobs else None

    def deploy(self, pipeline, files):
        """Pages refuses a commit that its branch has left behind, once a later pipeline has deployed."""
        is_tip = self.remote.git("rev-parse", f"{pipeline.ref}^{{commit}}") == pipeline.variables["CI_COMMIT_SHA"]
        if is_tip or self.pipeline_of_site <= pipeline.number:
            self.site, self.pipeline_of_site = files, pipeline.number

    def _pages(self, call):
        return self.answer_to_strangers, {}, ("Location", "/users/sign_in")

    def _user(self, call):
        return (200, {"id": self.bot}) if self.may(call, "read_api") else (401, {})

    def _project(self, call):
        return (200, self.project) if self.may(call, "read_api") else (404, {})

    def _merge_request(self, call):
        return (200, {"sha": self.request_head}) if self.may(call, "read_api") else (404, {})

    def _notes(self, call):
        return (200, self.page_of_comments(call)) if self.may(call, "read_api") else (404, {})

    def _write_note(self, call, number=None):
        if not self.may(call, "api"):
            return 403, {}
        if number is None:
            return 201, self.add_comment(self.bot, call.fields["body"])
        self.comments[int(number)]["body"] = call.fields["body"]
        return 200, self.comments[int(number)]
