"""A real preview server on a project."""

import signal
import subprocess
import sys
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

from support import PROOFSITE, free_port, wait_for

COMMANDS = ["proofsite", "mkdocs"]


def fetch(url):
    try:
        with build_opener(ProxyHandler({})).open(url, timeout=30) as response:
            return response.read().decode()
    except HTTPError as error:
        return error.read().decode()
    except OSError:
        return ""


@contextmanager
def preview(project, command, *options):
    """Yields the site's address. The server prints to `serve.log` in the project, and must end well on Ctrl-C."""
    port = free_port()
    url = f"http://127.0.0.1:{port}/"
    arguments = [*PROOFSITE, "serve", "--port", str(port)]
    if command == "mkdocs":
        arguments = [sys.executable, "-m", "mkdocs", "serve", "-a", f"127.0.0.1:{port}"]
    with (
        (project.path / "serve.log").open("wb") as log,
        subprocess.Popen([*arguments, *options], cwd=project.path, stdout=log, stderr=log) as server,
    ):
        try:
            wait_for(lambda: fetch(url) or server.poll() is not None)
            yield url
            assert "Traceback" not in project.read("serve.log")
            server.send_signal(signal.SIGINT)
            assert server.wait(timeout=60) == (130 if command == "proofsite" else 0)
        finally:
            server.kill()
