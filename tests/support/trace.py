"""A project with requirements, and results that are tagged with them."""

import json
import shutil

from support import Folder, case, junit
from support.records import CHILDREN

REQUIREMENTS = {"kind": "requirements", "path": "reqs.json"}
UNIT = {"kind": "tests", "path": "results/*.xml"}
PLATFORMS = {"kind": "tests", "path": "results/{env}/*.xml"}
BENCH = {
    "kind": "ledger",
    "path": "bench.csv",
    "id": "id",
    "status": "result",
    "verdicts": {"verified": "pass", "failed": "fail", "partial": "mock", "unverified": "todo", "excluded": "old"},
}


def req(id, *parents, **fields):
    return {"id": id, "parents": list(parents), **fields}


def tagged(ids, outcome="pass", name="", module="test_a", tag="verifies"):
    """One case, which is named for its tags unless it has a name."""
    child = CHILDREN[outcome] and f"<{CHILDREN[outcome]}/>"
    start = f'<testcase classname="tests.{module}" name="{name or f"test_{ids}"}">'
    return f'{start}<properties><property name="{tag}" value="{ids}"/></properties>{child}</testcase>'


def whole_module(child="skipped", ids="R", module="test_a"):
    """What pytest writes for a file that skipped itself or, with `error`, could not be imported."""
    message = "collection skipped" if child == "skipped" else "collection failure"
    return f'<testcase classname="" name="tests.{module}" verifies="{ids}"><{child} message="{message}"/></testcase>'


def on_rig(rig, case):
    return case.replace("<testcase ", f'<testcase rig="{rig}" ')


def left_out(name, ids=""):
    note = json.dumps({"classname": "tests.test_a", "name": name, "verifies": ids})
    return f"<properties><property name='proofsite.left-out' value='{note}'/></properties>"


class Traced(Folder):
    def sources(self, more=None, **sources):
        return self.config({"sources": {"reqs": REQUIREMENTS | {"excluded": "obsolete"}, **sources}, **(more or {})})

    def reqs(self, *requirements):
        return self.write("reqs.json", [{"status": "", **each} for each in requirements])

    def ran(self, *cases, on="", file="j"):
        return self.write(f"results/{on}/{file}.xml", junit(*cases or [case("tests.test_other")]))

    def forget(self, on=""):
        shutil.rmtree(self.path / "results" / on)
        return self

    def bench(self, *rows, header="id,result,verifies"):
        return self.write("bench.csv", "\n".join([header, *rows]))

    def standing(self, id, *arguments):
        """A verdict, with its basis or with what made it lapse."""
        (item,) = (item for item in self.export(*arguments)["items"] if item["id"] == id)
        return " ".join(filter(None, [item["verdict"], item.get("basis"), item.get("lapse")]))

    def reason(self, id):
        return self.items()[id]["reason"]
