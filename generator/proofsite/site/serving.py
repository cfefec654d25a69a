"""A live preview on loopback."""

import gc
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from proofsite.config.project import Project
from proofsite.site.building import replace_site
from proofsite.site.compiling import CompiledTemplates
from proofsite.site.content import Request
from proofsite.site.on_demand import OnDemand
from proofsite.site.preview import Preview
from proofsite.site.watching import Watcher

HOST = "127.0.0.1"

# In seconds. The server watches one small folder, so it can look often.
_POLLING_INTERVAL = 0.02
# By then, the browser has its page.
_UNTIL_IDLE = 1


def serve(load: Callable[[], Project], port: int, say: Callable[[str], None]) -> None:
    """Build the site, serve it until Ctrl-C, and build it again whenever its inputs change."""
    with tempfile.TemporaryDirectory(prefix="proofsite-") as scratch:
        folder = Path(scratch, "site")
        url = f"http://{HOST}:{port}/"
        watcher = Watcher(scratch)
        on_demand = OnDemand(str(folder), say)
        compiled = CompiledTemplates(scratch)

        def build() -> None:
            project = load()
            watcher.follow(project)
            with on_demand.building():
                replace_site(Request(project, write_bulk=on_demand.hold, compiled=compiled), folder, site_url=url)

        def rebuild() -> None:
            build()
            say("Rebuilt.")
            _free_memory_soon()

        watcher.begin()
        try:
            build()
        finally:
            watcher.end(is_whole=True)
        server = LiveReloadServer(rebuild, HOST, port, str(folder), polling_interval=_POLLING_INTERVAL)
        # MkDocs would wait for more changes, which our watcher has seen to.
        server.build_delay = _POLLING_INTERVAL
        server.set_app(on_demand.in_front_of(server.serve_request))
        preview = Preview(server, watcher, say)
        say(f"Serving on {url} (Ctrl-C stops it)")
        try:
            server.serve()
        finally:
            server.shutdown()
            preview.stop()
            on_demand.close()


def _free_memory_soon() -> None:
    """Free the last build's report, which would stay for many builds, since our commands seldom collect garbage."""
    timer = threading.Timer(_UNTIL_IDLE, gc.collect)
    timer.daemon = True
    timer.start()
