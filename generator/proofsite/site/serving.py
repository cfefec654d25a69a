"""A live preview on loopback."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from proofsite.config.project import Project
from proofsite.site.building import replace_site
from proofsite.site.content import Request
from proofsite.site.preview import Preview
from proofsite.site.watching import Watcher

HOST = "127.0.0.1"

# In seconds. The server watches one small folder, so it can look often.
_POLLING_INTERVAL = 0.05


def serve(load: Callable[[], Project], port: int, say: Callable[[str], None]) -> None:
    """Build the site, serve it until Ctrl-C, and build it again whenever its inputs change."""
    with tempfile.TemporaryDirectory(prefix="proofsite-") as scratch:
        folder = Path(scratch, "site")
        url = f"http://{HOST}:{port}/"
        watcher = Watcher(scratch)

        def build() -> None:
            project = load()
            watcher.follow(project)
            replace_site(Request(project), folder, site_url=url)

        def rebuild() -> None:
            build()
            say("Rebuilt.")

        watcher.begin()
        try:
            build()
        finally:
            watcher.end(is_whole=True)
        server = LiveReloadServer(rebuild, HOST, port, str(folder), polling_interval=_POLLING_INTERVAL)
        preview = Preview(server, watcher, say)
        say(f"Serving on {url} (Ctrl-C stops it)")
        try:
            server.serve()
        finally:
            server.shutdown()
            preview.stop()
