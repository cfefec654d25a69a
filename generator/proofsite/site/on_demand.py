"""A preview that makes each fast page, and the scripts' data, only once a browser asks for it."""

import os
import posixpath
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from proofsite.model import addresses
from proofsite.model.problems import InputError
from proofsite.site.bulk import Bulk


class _Unwritten:
    """What one build has yet to write."""

    def __init__(self, bulk: Bulk) -> None:
        self._bulk = bulk
        self._written: set[str] = set()
        self._has_data = False

    def write(self, folder: str, file: str) -> None:
        """Write what would be served for a file or a folder of the site, if that is still to do."""
        for page in (file, f"{file}/index.html"):
            if page in self._bulk.pages and page not in self._written:
                self._bulk.write_page(folder, page)
                self._written.add(page)
        is_script = file.startswith(f"{addresses.OWN}/") and file.endswith(".js")
        if is_script and not self._has_data and not os.path.exists(f"{folder}/{file}"):
            self._bulk.write_data(folder)
            self._has_data = True


class OnDemand:
    """Completes the site in a folder as it is served. Nothing that one build made outlives it."""

    def __init__(self, folder: str, complain: Callable[[str], None]) -> None:
        self._folder = folder
        self._complain = complain
        self._is_busy = threading.Lock()
        self._unwritten: _Unwritten | None = None
        self._held: _Unwritten | None = None
        self._builds = 0

    @contextmanager
    def building(self) -> Iterator[None]:
        """Hold all requests during a build. If that ends well, serve what it gave to `hold`."""
        with self._is_busy:
            self._held = None
            self._builds += 1
            yield
            self._unwritten = self._held

    def hold(self, bulk: Bulk, folder: str) -> None:
        """Keep a build's files for later. Its folder will have taken the served one's place by then."""
        self._held = _Unwritten(bulk)

    def close(self) -> None:
        """Wait for a request that is writing, and let no other write. It would bring back a folder that was deleted."""
        with self._is_busy:
            self._unwritten = None

    def in_front_of(self, serve_files: WSGIApplication) -> WSGIApplication:
        """Return an application that writes the file for each request, and has another one serve it."""

        def serve(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            try:
                head, body = self._response(serve_files, environ)
            except InputError as error:
                return self._refuse(error, start_response)
            start_response(*head)
            return body

        return serve

    def _response(self, serve_files: WSGIApplication, environ: WSGIEnvironment) -> tuple[Any, Iterable[bytes]]:
        heads: list[Any] = []

        def keep_head(*head: Any) -> Any:
            heads.append(head)

        while True:
            builds = self._write(_file_of(environ))
            body = serve_files(environ, keep_head)
            # A build in between has put a new folder in place, which lacks the file.
            if builds == self._builds:
                return heads[-1], body
            if hasattr(body, "close"):
                body.close()

    def _write(self, file: str) -> int:
        """Write a file if it is still to do, and return how many builds have begun."""
        with self._is_busy:
            # A failed build takes the whole site away if it cannot mark it as out of date.
            if self._unwritten and os.path.exists(f"{self._folder}/{addresses.REPORT_JSON}"):
                self._unwritten.write(self._folder, file)
            return self._builds

    def _refuse(self, error: InputError, start_response: StartResponse) -> Iterable[bytes]:
        """Say in the terminal and in the browser that a team's template fails on this page."""
        for problem in error.problems:
            self._complain(str(problem))
        status = HTTPStatus.INTERNAL_SERVER_ERROR
        start_response(f"{status.value} {status.phrase}", [("Content-Type", "text/plain; charset=utf-8")])
        return [str(error).encode(errors="replace")]


def _file_of(environ: WSGIEnvironment) -> str:
    """Return the path that a request asks for, below the site's root. WSGI gives its bytes as Latin-1."""
    path: str = environ["PATH_INFO"].encode("latin-1").decode(errors="ignore")
    return posixpath.normpath(path).lstrip("/")
