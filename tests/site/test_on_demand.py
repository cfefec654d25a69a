import sys
from contextlib import suppress
from threading import Thread

import pytest

from proofsite.files.workers import no_progress
from proofsite.site.bulk import Bulk
from proofsite.site.on_demand import OnDemand
from support import Folder, free_port, row, wait_for
from support.previews import fetch, preview

FAILS_ON_B = '{% extends "builtin/pages/item.md" %}{% block lead %}{{ nothing if item.id == "b" }}{% endblock %}'
DATA = "report/-/items.js"
# The data is slow to make, as that of many ids is. It is ready when the command has ended, or has waited long for it.
INTERRUPTED_IN_A_REQUEST = """
import os, signal, sys, threading
from proofsite.cli.main import run
from proofsite.site.bulk import Bulk
write_data, has_ended, has_written = Bulk.write_data, threading.Event(), threading.Event()
def write_slowly(*arguments):
    os.kill(os.getpid(), signal.SIGINT)
    has_ended.wait(timeout=2)
    write_data(*arguments)
    has_written.set()
Bulk.write_data = write_slowly
code = run(["serve", "--port", sys.argv[1]])
has_ended.set()
has_written.wait()
sys.exit(code)
"""


class Site:
    """A folder that each build empties, and a server of its files."""

    def __init__(self, folder):
        self.folder = folder
        self.on_demand = OnDemand(str(folder.path), print)
        self.before_serving = []

    def build(self, word, fails=False):
        with suppress(RuntimeError), self.on_demand.building():
            pages = {f"{name}/index.html": word.encode for name in ("a", "é")}
            self.on_demand.hold(Bulk(pages, {"items": lambda: word}, no_progress), "elsewhere")
            if fails:
                raise RuntimeError
            for name in self.folder.files():
                (self.folder.path / name).unlink()
            self.folder.write("report/report.json", "{}")

    def get(self, path):
        environ = {"PATH_INFO": path.encode().decode("latin-1")}
        return b"".join(self.on_demand.in_front_of(self._serve)(environ, lambda *head: None)).decode()

    def _serve(self, environ, start_response):
        while self.before_serving:
            self.before_serving.pop()()
        start_response("200 OK", [])
        return [self.folder.files().get(environ["PATH_INFO"].encode("latin-1").decode()[1:], b"none")]


@pytest.fixture
def site(project):
    site = Site(project)
    site.build("first")
    return site


def test_only_what_is_asked_for_is_made(site):
    assert site.get("/é/index.html") == "first"
    assert site.folder.files().keys() == {"report/report.json", "é/index.html"}
    assert "items" in site.get("/report/-/versions.js")
    assert "first" in site.folder.read("report/-/items.js")


def test_a_request_that_a_build_overtakes_gets_the_page_of_that_build(site):
    site.before_serving.append(lambda: site.build("second"))
    assert site.get("/a/index.html") == "second"


def test_nothing_of_a_failed_build_is_served(site):
    site.build("second", fails=True)
    assert site.get("/a/index.html") == "first"


def test_a_build_that_writes_its_own_pages_gets_none_from_the_one_before(site):
    with site.on_demand.building():
        site.folder.write("a/index.html", "second")
    assert (site.get("/a/index.html"), site.get("/é/index.html")) == ("second", "none")


def test_no_page_comes_back_once_a_failure_took_the_site_away(site):
    (site.folder.path / "report/report.json").unlink()
    assert site.get("/a/index.html") == "none"


def test_a_preview_keeps_no_page_or_index_of_an_earlier_build(project):
    project.ledger(row("a"), row("gone"))
    with preview(project, "proofsite") as site:
        for path in ("ledger/d/a", "ledger/d/gone/", "ledger/d/index.html"):
            assert "✓ verified" in fetch(f"{site}report/{path}")
        assert "gone" in fetch(f"{site}report/-/items.js")
        project.ledger(row("a", "fail"))
        wait_for(lambda: "✗ failed" in fetch(f"{site}report/ledger/d/a/"))
        for path in ("ledger/d/gone/", "ledger/d/"):
            assert "✓ verified" not in fetch(f"{site}report/{path}")
        assert "gone" not in fetch(f"{site}report/-/items.js")


def test_a_template_that_fails_on_one_page_is_reported_there_and_in_the_terminal(project):
    project.ledger(row("a"), row("b"), row("c")).write("mine/pages/item.md", FAILS_ON_B).config("templates: mine")
    with preview(project, "proofsite") as site:
        assert "mine/pages/item.md:1: this template fails" in fetch(f"{site}report/ledger/d/b/")
        assert "mine/pages/item.md:1: this template fails" in project.read("serve.log")
        assert "✓ verified" in fetch(f"{site}report/ledger/d/a/")


def test_ctrl_c_while_a_request_is_answered_leaves_no_file_behind(project, tmp_path):
    project.ledger(row())
    scratch, port = Folder(tmp_path / "scratch"), free_port()
    request = Thread(target=wait_for, args=(lambda: project.has("ended") or fetch(f"http://127.0.0.1:{port}/{DATA}"),))
    request.start()
    done = project.spawn(
        sys.executable, "-c", INTERRUPTED_IN_A_REQUEST, str(port), environment={"TMPDIR": str(scratch.path)}
    )
    project.write("ended", "")
    request.join()
    assert done.returncode == 130, done.stderr
    assert [name for name in scratch.files() if not name.endswith(".lock")] == []
