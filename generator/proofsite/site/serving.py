"""A live preview on loopback."""

import tempfile
from collections.abc import Callable
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from proofsite.config.project import Project
from proofsite.history.loading import load_published
from proofsite.history.recording import this_run
from proofsite.model.problems import InputError
from proofsite.site.building import replace_site
from proofsite.site.content import Request
from proofsite.site.unreported import mark_unreported
from proofsite.site.watching import watch

HOST = "127.0.0.1"


def serve(load: Callable[[], Project], port: int, say: Callable[[str], None]) -> None:
    with tempfile.TemporaryDirectory(prefix="proofsite-") as scratch:
        folder, url = Path(scratch, "site"), f"http://{HOST}:{port}/"

        def build() -> None:
            project = load()
            replace_site(Request(project), folder, site_url=url)
            watch(server, project)

        def rebuild() -> None:
            try:
                build()
                say("Rebuilt.")
            except InputError as error:
                for problem in error.problems:
                    say(str(problem))
                # The last good site stays up, but says that it is out of date.
                mark_unreported(folder, load_published(str(folder), folder), this_run(folder), None)

        server = LiveReloadServer(builder=rebuild, host=HOST, port=port, root=str(folder))
        server.error_handler = lambda code: (folder / "404.html").read_bytes() if code == 404 else None
        build()
        say(f"Serving on {url} (Ctrl-C stops it)")
        try:
            server.serve()
        finally:
            server.shutdown()
