"""What both hosts have: a repository behind `git http-backend`, an API, and a shell for jobs."""

import base64
import itertools
import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from support import Folder, served

# Every token starts with this, so that a test can look for any of them.
SECRET = "s3cret"
PROJECT = "team/rig"


class Call(NamedTuple):
    token: str
    query: dict
    fields: dict


class Host:
    # Each is a method and a path as a regular expression, and the name of the method that answers.
    routes = ()

    def __init__(self, path, programs):
        self.path, self.programs = path, programs
        self.remote = Folder(path / f"{PROJECT}.git")
        self.remote.git("init", "--bare", "--initial-branch=main")
        self.remote.git("config", "http.receivepack", "true")
        self.remote.git("config", "uploadpack.allowAnySHA1InWant", "true")
        self.url = ""
        self.tokens = {}  # Each with the set of what it may do.
        self.variables = {}  # What every job finds in its environment.
        self.site = {}
        self.comments = []
        self.log = ""
        self.numbers = itertools.count(1)

    @contextmanager
    def serving(self):
        with served(self.path, type("Handler", (_Handler,), {"host": self})) as self.url:
            yield self

    def new_token(self, *rights):
        token = f"{SECRET}-{next(self.numbers)}"
        self.tokens[token] = set(rights)
        return token

    def may(self, call, right):
        return right in self.tokens.get(call.token, ())

    def new_folder(self):
        return Folder(self.path / f"jobs/{next(self.numbers)}")

    def execute(self, command, folder, variables):
        """Run a job's command with none of this machine's settings, and tell whether it passed."""
        path = os.pathsep.join([self.programs, str(Path(sys.executable).parent), os.environ["PATH"]])
        kept = {name: value for name, value in os.environ.items() if name.startswith(("GIT_CONFIG_", "TMPDIR", "LD_"))}
        environment = kept | {"PATH": path, "HOME": str(self.path), "GIT_TERMINAL_PROMPT": "0", "CI": "true"}
        done = subprocess.run(
            command, cwd=folder, env=environment | self.variables | variables, capture_output=True, text=True
        )
        self.log += done.stdout + done.stderr
        return done.returncode == 0

    def page_of_comments(self, call):
        size, page = min(int(call.query.get("per_page", 20)), 100), int(call.query.get("page", 1))
        return self.comments[size * (page - 1) : size * page]

    def add_comment(self, author, body):
        """Add a comment that has its author under the keys of both hosts."""
        self.comments.append(
            {"id": len(self.comments), "user": {"login": author}, "author": {"id": author}, "body": body}
        )
        return self.comments[-1]


class _Handler(SimpleHTTPRequestHandler):
    host = None

    def do_GET(self):
        url = urlsplit(self.path)
        body = self._body()
        if url.path.startswith(f"/{PROJECT}.git/"):
            return self._git(url, body)
        call = Call(self._token(), dict(parse_qsl(url.query)), json.loads(body or "{}"))
        for route, name in self.host.routes:
            if match := re.fullmatch(route, f"{self.command} {url.path}"):
                status, content, *headers = getattr(self.host, name)(call, *match.groups())
                return self._send(status, b"" if status == 204 else json.dumps(content).encode(), *headers)
        return self._send(404)

    do_POST = do_PUT = do_PATCH = do_GET

    def log_message(self, *arguments):
        pass

    def _token(self):
        scheme, _, value = self.headers.get("Authorization", "").partition(" ")
        if scheme.lower() == "basic":
            return base64.b64decode(value).decode().partition(":")[2]
        return value or self.headers.get("PRIVATE-TOKEN", "")

    def _body(self):
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size)
            self.rfile.readline()
        self.rfile.readline()
        return body

    def _git(self, url, body):
        rights = self.host.tokens.get(self._token())
        if rights is None:
            return self._send(401, b"", ("WWW-Authenticate", 'Basic realm="git"'))
        if ("push" if "git-receive-pack" in self.path else "fetch") not in rights:
            return self._send(403)
        request = {
            "GIT_PROJECT_ROOT": str(self.host.path),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            "REQUEST_METHOD": self.command,
            "PATH_INFO": url.path,
            "QUERY_STRING": url.query,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "CONTENT_LENGTH": str(len(body)),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
        }
        answer = self.host.remote.spawn("git", "http-backend", environment=request, input=body, text=False).stdout
        head, _, content = answer.partition(b"\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
        return self._send(int(headers.pop("Status", "200")[:3]), content, *headers.items())

    def _send(self, status, content=b"", *headers):
        self.send_response(status)
        for name, value in {**dict(headers), "Content-Length": len(content)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)
