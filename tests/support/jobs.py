"""A team with a daily and a slow suite, whose every job is a fresh shallow clone."""

import json

from support import Folder, case, junit, task
from support.branches import BRANCH, job, merge
from support.receipts import run

CHILDREN = {"pass": "", "fail": "failure", "skip": "skipped"}


class Suites(Folder):
    """Its task T rests on the slow suite, and has typed proof that would make it green without that."""

    def start(self, remote):
        self.remote = remote
        self.plan(task("T", "done", "hermetic-green", test_names=["test_slow.py"])).sources()
        self.write("tests/test_slow.py", "").commit()
        self.write(".gitignore", "results/\n").git("remote", "add", "origin", remote.path)
        return self

    def sources(self, slow="slow", **keys):
        sources = {
            "plan": {"kind": "plan", "path": "site_data/plan.json"},
            "daily": {"kind": "tests", "path": "results/d.xml"},
        }
        if slow:
            sources[slow] = {"kind": "tests", "path": "results/slow*.xml", "optional": True}
        return self.config({"sources": sources | keys.pop("more", {}), **keys})

    def rename(self):
        return self.sources("bench", renamed=[{"source": "slow", "to_source": "bench"}])

    def merge(self):
        return merge(self.write("code", self.git("rev-parse", "HEAD")))

    def move_main(self, commit):
        self.remote.git("branch", "--force", "main", commit)

    def job(self, commit, *options, slow="", daily=True, environment="", files=None, code=0):
        """Publish a commit, and return T's standing on the site."""
        folder = job(self.remote, commit)
        if daily:
            folder.write("results/d.xml", junit(case("tests.test_daily")))
        for name, content in (files or {}).items():
            folder.write(name, content)
        if slow and environment:
            run(folder, "--env", environment, **{f"slow-{environment}": case("tests.test_slow", child=CHILDREN[slow])})
        elif slow:
            folder.write("results/slow.xml", junit(case("tests.test_slow", child=CHILDREN[slow])))
        self.result = folder.run("publish", *options)
        assert self.result.code == code, self.result
        return self.standing()

    def report(self, folder="report"):
        return json.loads(self.remote.git("show", f"{BRANCH}:{folder}/report.json"))

    def standing(self, folder="report"):
        (item,) = (item for item in self.report(folder)["items"] if item["id"] == "T")
        return item.get("basis", item["verdict"])
