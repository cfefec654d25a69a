"""Keeping MkDocs' live server in step with the inputs, under `proofsite serve` and `mkdocs serve` alike."""

import logging
import os
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from importlib import resources
from pathlib import Path
from urllib.parse import quote

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, BuildError
from mkdocs.livereload import LiveReloadServer
from mkdocs.utils import clean_directory

from proofsite.config.project import Project
from proofsite.files.safe_writes import write_file
from proofsite.history.loading import load_published
from proofsite.history.recording import this_run
from proofsite.model import addresses
from proofsite.model.problems import InputError
from proofsite.site import not_found
from proofsite.site.only_copy import COPY_MARK
from proofsite.site.status import mark_unreported
from proofsite.site.watching import Watcher

log = logging.getLogger("mkdocs.plugins.proofsite")

# In the served folder. It names the build that is being served.
_BUILD_FILE = "proofsite-build.txt"
# In seconds.
_BETWEEN_LOOKS = 0.05
_BETWEEN_REQUESTS = 2


class Preview:
    """Has a server build again when a watcher says so. After a build that fails, no verdict passes for current."""

    def __init__(self, server: LiveReloadServer, watcher: Watcher, complain: Callable[[str], None]) -> None:
        """Take over a server whose first build is done, and start to watch."""
        self._server = server
        self._watcher = watcher
        self._complain = complain
        self._folder = Path(server.root)
        self._working_folder = os.getcwd()
        self._is_building = threading.Lock()
        self._is_stopped = threading.Event()
        self._next_request = 0.0
        # MkDocs stops watching a folder that is deleted. So it gets one of ours, where a write asks it for a build.
        self._scratch = tempfile.TemporaryDirectory(prefix="proofsite-")
        server.watch(self._scratch.name)
        self._build, server.builder = server.builder, self._rebuild
        self._other_error_page, server.error_handler = server.error_handler, self._error_page
        self._name_build()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Stop watching."""
        self._is_stopped.set()
        self._thread.join()
        self._scratch.cleanup()

    def _watch(self) -> None:
        while not self._is_stopped.wait(_BETWEEN_LOOKS):
            with self._is_building:
                # A request is repeated until a build begins, since the server misses any from before it has started.
                if time.monotonic() >= self._next_request and self._watcher.has_changed():
                    write_file(Path(self._scratch.name, "request"), str(time.time_ns()).encode())
                    self._next_request = time.monotonic() + _BETWEEN_REQUESTS

    def _rebuild(self) -> None:
        """Build, and raise nothing: the server would hold every request, and leave open tabs as they are."""
        with self._is_building:
            self._watcher.begin()
            is_whole = False
            try:
                os.chdir(self._working_folder)  # It may have been deleted and made again.
                self._build()
                is_whole = True
            except (Exception, SystemExit) as error:
                for line in _explained(error):
                    self._complain(line)
                self._mark_failure()
            finally:
                self._watcher.end(is_whole)
            self._name_build()
            self._next_request = 0.0

    def _mark_failure(self) -> None:
        """Make the last good site say that it is out of date. If the build left none, say so at every address."""
        folder = self._folder
        # The failure counts as a second run, and the next build would refuse to lose that history.
        write_file(folder / COPY_MARK, b"")
        # `mkdocs serve` empties the folder partway through a build, and report.json is among the last files.
        if (folder / addresses.REPORT_JSON).is_file():
            with suppress(InputError, OSError):
                mark_unreported(folder, load_published(str(folder), folder), this_run(folder), None)
                return
        clean_directory(str(folder))
        write_file(folder / not_found.PAGE, _resource("build_failed.html"))

    def _name_build(self) -> None:
        self._build_name = str(time.time_ns())
        write_file(self._folder / _BUILD_FILE, self._build_name.encode())

    def _error_page(self, code: int) -> bytes | None:
        """Return the 404 page with a script that reloads it after a build. MkDocs adds one only to other pages."""
        if code != HTTPStatus.NOT_FOUND:
            return self._other_error_page(code)
        address = quote(self._server.mount_path) + _BUILD_FILE
        start = f'<script data-build="{self._build_name}" data-address="{address}">'
        page = b"404 Not Found"
        with suppress(FileNotFoundError):
            page = (self._folder / not_found.PAGE).read_bytes()
        return page + start.encode() + _resource("reload.js") + b"</script>"


class PluginPreview:
    """The preview under `mkdocs serve`, whose first build is over before a plugin gets to see the server."""

    def __init__(self, is_expected: bool) -> None:
        self._is_expected = is_expected
        self._watcher: Watcher | None = None
        self._preview: Preview | None = None

    def follow(self, project: Project, config: MkDocsConfig) -> None:
        """Note the project of a build that is about to read its data."""
        if self._is_expected and not self._watcher:
            self._watcher = Watcher(config.site_dir)
            self._watcher.begin()
        if self._watcher:
            self._watcher.follow(project)

    def start(self, server: LiveReloadServer, config: MkDocsConfig) -> None:
        """Take over the server."""
        if self._watcher:
            self._watcher.end(is_whole=True)
        else:  # `mkdocs serve --clean` passes for a build. A watcher that has seen none asks for one.
            self._watcher = Watcher(config.site_dir)
        with suppress(KeyError):
            server.unwatch(config.docs_dir)  # Or each edit would lead to two builds.
        self._preview = Preview(server, self._watcher, log.error)

    def stop(self) -> None:
        """Stop watching."""
        if self._preview:
            self._preview.stop()


def _explained(error: BaseException) -> list[str]:
    """Return why a build failed, in lines for the terminal."""
    if isinstance(error, InputError):
        return [str(problem) for problem in error.problems]
    if isinstance(error, Abort) and isinstance(error.__context__, BuildError):
        # MkDocs logs that cause only the first time that it comes up.
        return [f"The build failed: {error.__context__}"]
    if isinstance(error, Abort):
        return [error.message]
    if isinstance(error, OSError) and error.filename:
        return [f"{error.filename}: {error.strerror}; mend that, and the site is built again"]
    return [f"The build failed with {type(error).__name__}: {error}"]


def _resource(name: str) -> bytes:
    return resources.files("proofsite_templates").joinpath(f"preview/{name}").read_bytes()
