import signal
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from support import PROOFSITE, free_port, row, wait_for


def fetch(url):
    try:
        with build_opener(ProxyHandler({})).open(url, timeout=30) as response:
            return response.read().decode()
    except OSError:
        return ""


@pytest.mark.parametrize("command", ["proofsite", "mkdocs"])
def test_a_preview_follows_data_config_and_templates(project, command):
    project.ledger(row(), name="data/l.tsv").write("mine/.keep", "")
    project.config("templates: mine\nsources: {e: {kind: ledger, path: data/*.tsv}}").ok("init")
    port = free_port()
    url = f"http://127.0.0.1:{port}/report/"
    ours, theirs = (
        [*PROOFSITE, "serve", "--port", str(port)],
        [sys.executable, "-m", "mkdocs", "serve", "-a", f"127.0.0.1:{port}"],
    )
    with subprocess.Popen(
        ours if command == "proofsite" else theirs, cwd=project.path, stderr=subprocess.DEVNULL
    ) as server:
        try:
            wait_for(lambda: "✓ verified" in fetch(f"{url}e/d/a/"))
            project.ledger(row(level="fail"), name="data/l.tsv")
            wait_for(lambda: "✗ failed" in fetch(f"{url}e/d/a/"))
            project.config(project.read("proofsite.yml") + "\ntitle: Retitled")
            wait_for(lambda: "Retitled" in fetch(url))
            project.write("mine/pages/item.md", "# Overridden")
            wait_for(lambda: "Overridden" in fetch(f"{url}e/d/a/"))
            if command == "proofsite":
                project.ledger(row(level="nope"), name="data/l.tsv")
                wait_for(lambda: "could not be reported" in fetch(f"{url}-/stamp.svg"))
            server.send_signal(signal.SIGINT)
            assert server.wait(timeout=60) == (130 if command == "proofsite" else 0)
        finally:
            server.kill()
