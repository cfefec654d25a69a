"""A live preview on loopback."""

import tempfile
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from proofsite.config.project import Project
from proofsite.history.loading import load_published
from proofsite.history.recording import this_run
from proofsite.model.problems import InputError
from proofsite.site.building import replace_site
from proofsite.site.content import Request
from proofsite.site.status import mark_unreported
from proofsite.site.watching import watch

HOST = "127.0.0.1"


def serve(load: Callable[[], Project], port: int, say: Callable[[str], None]) -> None:
    """Build the site, serve it until Ctrl-C, and build it again whenever its inputs change."""
    with tempfile.TemporaryDirectory(prefix="proofsite-") as scratch:
        folder = Path(scratch, "site")
        url = f"http://{HOST}:{port}/"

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

        def error_page(code: int) -> bytes | None:
            if code == HTTPStatus.NOT_FOUND:
                return (folder / "404.html").read_bytes()
            return None

        server = LiveReloadServer(builder=rebuild, host=HOST, port=port, root=str(folder))
        server.error_handler = error_page
        build()
        say(f"Serving on {url} (Ctrl-C stops it)")
        try:
            server.serve()
        finally:
            server.shutdown()
