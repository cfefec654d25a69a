"""A project folder to run commands in, and small inputs of each kind."""

import io
import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import yaml
from bs4 import BeautifulSoup

from proofsite.cli.main import run

REPOSITORY = Path(__file__).parent.parent.parent
PROOFSITE = [sys.executable, "-m", "proofsite"]
LEDGER_COLUMNS = ("domain", "id", "camera", "inject", "live_level", "pipeline", "notes")
MAPPED = "sources: {data: {kind: ledger, path: '%s', id: id, status: result, verdicts: {verified: [pass], failed: [fail]}%s}}"


class Result(NamedTuple):
    code: int
    out: str
    err: str


class Folder:
    def __init__(self, path):
        self.path = path
        path.mkdir(parents=True, exist_ok=True)

    def write(self, name, content):
        if isinstance(content, dict | list):
            content = json.dumps(content, indent=1)
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self

    def read(self, name):
        return (self.path / name).read_bytes().decode()

    def has(self, name):
        return (self.path / name).exists()

    def config(self, content):
        return self.write("proofsite.yml", content)

    def ledger(self, *rows, name="site_data/live.tsv"):
        return self.write(name, ledger(*rows))

    def plan(self, *tasks, **system):
        return self.write("site_data/plan.json", {"systems": [{"id": "S1", **system, "tasks": list(tasks)}]})

    def junit(self, *cases):
        return self.write("site_data/junit.xml", junit(*cases))

    def mapped(self, name, content, more=""):
        """A file with the fields `id` and `result`."""
        return self.write(name, content).config(MAPPED % (name, more and f", {more}"))

    def only_source(self):
        """The one source in the config that `init` wrote."""
        (source,) = yaml.load(self.read("proofsite.yml"), yaml.BaseLoader)["sources"].values()
        return source

    def example(self):
        for name in ("site_data", "proof"):
            shutil.copytree(REPOSITORY / name, self.path / name)
        return self.config((REPOSITORY / "proofsite.yml").read_bytes())

    def run(self, *arguments):
        out, err = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True), io.StringIO()
        with chdir(self.path), redirect_stdout(out), redirect_stderr(err):
            code = run(list(map(str, arguments)))
        return Result(code, out.buffer.getvalue().decode(), err.getvalue())

    def ok(self, *arguments):
        result = self.run(*arguments)
        assert result.code == 0, result
        return result

    def refused(self, *arguments):
        result = self.run(*arguments or ["export"])
        assert (result.code, result.out) == (2, ""), result
        return result.err

    def spawn(self, *command, environment=None, **options):
        settings = {"cwd": self.path, "env": os.environ | (environment or {}), "capture_output": True, "text": True}
        return subprocess.run(command, **settings | options)

    def export(self, *arguments):
        return json.loads(self.ok("export", *arguments).out)

    def items(self, source=None):
        return {item["id"]: item for item in self.export()["items"] if source in (None, item["source"])}

    def verdicts(self, source=None):
        return {name: item["verdict"] for name, item in self.items(source).items()}

    def findings(self, rule, *arguments):
        return [finding for finding in self.export(*arguments)["findings"] if finding["rule"] == rule]

    def rule_counts(self):
        return Counter(finding["rule"] for finding in self.export()["findings"])

    def files(self, folder="."):
        paths = (path for path in (self.path / folder).rglob("*") if path.is_file())
        return {path.relative_to(self.path / folder).as_posix(): path.read_bytes() for path in paths}

    def page(self, url, site="site"):
        return BeautifulSoup(self.read(f"{site}/{url}{'' if url.endswith('.html') else 'index.html'}"), "html.parser")

    def text(self, url, site="site"):
        return " ".join(self.page(url, site).article.get_text().split())

    def git(self, *arguments, environment=None):
        identity = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
        return self.spawn("git", *identity, *map(str, arguments), environment=environment, check=True).stdout.strip()

    def commit(self, day=None):
        if not self.has(".git"):
            self.git("init", "--initial-branch=main")
            self.write(".gitignore", "/site/\n")
        self.git("add", "-A")
        self.git(
            "commit", "--allow-empty", "-m", "Work", environment=day and {"GIT_COMMITTER_DATE": f"{day}T12:00:00Z"}
        )
        return self.git("rev-parse", "HEAD")


def row(id="a", level="id", **cells):
    usual = {"domain": "d", "id": id, "camera": "true", "inject": "pass", "live_level": level, "pipeline": "p"}
    return {"notes": "", **usual, **cells}


def ledger(*rows):
    columns = list(dict.fromkeys([*LEDGER_COLUMNS, *(name for each in rows for name in each)]))
    lines = [columns, *([each.get(name, "") for name in columns] for each in rows)]
    return "".join("\t".join(line) + "\n" for line in lines)


def task(id="t", state="done", *evidence, **keys):
    entries = [{"kind": entry, "source": "a run"} if isinstance(entry, str) else entry for entry in evidence]
    return {"id": id, "state": state, "evidence": entries, **keys}


def proof(day="2026-01-10", source="a run", kind="hermetic-green"):
    return {"kind": kind, "source": source, "date": day}


def case(classname="tests.test_a", name="test_one", child="", attributes=""):
    return f'<testcase classname="{classname}" name="{name}" {attributes}>{child and f"<{child}/>"}</testcase>'


def junit(*cases):
    return f'<testsuites><testsuite name="pytest">{"".join(cases)}</testsuite></testsuites>'


def broken_links(site):
    """Each relative link or resource in a built site that leads to no file."""
    broken = set()
    for path in site.rglob("*.html"):
        for tag in BeautifulSoup(path.read_bytes(), "html.parser").select("[href], [src]"):
            url = urlsplit(tag.get("href") or tag.get("src") or "")
            if url.path and not url.scheme and not url.path.startswith("/"):
                target = path.parent / unquote(url.path)
                if not (target.is_file() or (target / "index.html").is_file()):
                    broken.add(f"{path.relative_to(site)}: {url.path}")
    return broken


class _Pages(SimpleHTTPRequestHandler):
    """Like a pages host: a missing address gets the 404 page of the site that it is in."""

    def send_error(self, code, message=None, explain=None):
        page = Path(self.directory, self.path.split("/")[1], "404.html")
        if not page.is_file():
            return super().send_error(code, message, explain)
        self.send_response(404)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        return self.wfile.write(page.read_bytes())

    def log_message(self, *arguments):
        pass


@contextmanager
def served(folder, handler=_Pages):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, tries=1200):
    for _ in range(tries):
        if result := condition():
            return result
        time.sleep(0.05)
    raise AssertionError("it never happened")
