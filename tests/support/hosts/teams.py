"""A team's repository on a host, with the workflow that `init` wrote."""

import json
import re

from support import Folder, junit
from support.hosts.github import GitHub
from support.receipts import A, B, gated

# Writes the results that a test has given the host's jobs.
_SUITE = 'mkdir -p results; printf %s "$RESULTS" > results/j.xml; exit "${CODE:-0}"\n'


class Team(Folder):
    def __init__(self, path, host):
        super().__init__(path)
        self.host = host
        self.git("init", "--initial-branch=main")
        self.write(".gitignore", "results/\n")
        self.tests_give(A, B)

    def start(self, folder=".", command="proofsite run -- sh suite.sh || true"):
        """Add a project with the tasks A and B, and fill in YOUR STEP."""
        project = gated(Folder(self.path / folder), ", per_run: true").write("suite.sh", _SUITE)
        service = "github" if isinstance(self.host, GitHub) else "gitlab"
        project.ok("init", "--ci", service, "--git-url", "https://git.example.com/p.git", "--commit", "0123456")
        for path in self.path.glob("**/*.yml"):
            text = path.read_text(encoding="utf-8")
            path.write_text(re.sub(r"proofsite run -- echo .*", command, text), encoding="utf-8")
        # The theme's files would be most of every build, push and fetch.
        project.write("mkdocs.yml", project.read("mkdocs.yml") + "exclude_docs: /assets/\n")
        project.ok("generate")

    def tests_give(self, *cases):
        self.host.variables["RESULTS"] = junit(*cases)

    def push(self, ref="refs/heads/main"):
        self.git("push", "--force", self.host.remote.path, f"HEAD:{ref}")
        return ref

    def merge(self, **options):
        """Commit to main, and return the run that this starts."""
        self.commit()
        return self.host.push(self.push(), **options)

    def propose(self, **options):
        """Commit to the branch of a pull or merge request, and return the run that this starts."""
        self.commit()
        self.push("refs/heads/change")
        return self.host.request("change", **options)

    def tag(self, name):
        return self.host.push(self.push(f"refs/tags/{name}"))

    def shown(self, folder="report"):
        """The verdicts of the tasks A and B on the host's Pages site."""
        items = json.loads(self.host.site[f"{folder}/report.json"])["items"]
        return [item["verdict"] for item in items if item["source"] == "plan"]
