"""A project with a task that a rig proves, and the steps of recording it."""

import shutil

from support import Folder, case, junit, task

SOURCES = {
    "plan": {"kind": "plan", "path": "site_data/plan.json"},
    "rig": {"kind": "tests", "path": "results/*.xml", "optional": True},
}
RECORD = "proof/plan/a.record.jsonl"
CHILDREN = {"pass": "", "fail": "failure", "skip": "skipped", "xfail": 'skipped type="pytest.xfail"'}


def claim(id="A", **keys):
    return task(id, **{"title": "Opens", "test_names": ["test_a.py"], "covers": ["src/door*.py"], **keys})


def cases(module="test_a", **outcomes):
    return "".join(case(f"tests.{module}", name, CHILDREN[outcome]) for name, outcome in outcomes.items())


class Rig(Folder):
    def start(self):
        self.config({"sources": SOURCES}).plan(claim())
        return self.write("src/door.py", "1\n").write("src/other.py", "1\n").write("tests/test_a.py", "1\n")

    def in_git(self):
        self.commit()
        self.write(".gitignore", "/site/\nresults/\n").commit()
        return self

    def ran(self, module="test_a", **outcomes):
        return self.write("results/rig.xml", junit(cases(module, **outcomes or {"one": "pass"})))

    def forget(self):
        for folder in ("results", ".proofsite"):
            shutil.rmtree(self.path / folder, ignore_errors=True)
        return self

    def recorded(self, **outcomes):
        self.ran(**outcomes).ok("record")
        return self.forget()

    def sign(self, *options, id="A"):
        return self.ok("record", id, "--by", "the test team", "--note", "Looked at it.", *options)

    def remove(self, name):
        (self.path / name).unlink()
        return self

    def standing(self, id="A", *arguments):
        """A task's verdict, with its basis or with what made it lapse."""
        (item,) = (item for item in self.export(*arguments)["items"] if (item["source"], item["id"]) == ("plan", id))
        return " ".join(filter(None, [item["verdict"], item.get("basis"), item.get("lapse")]))
