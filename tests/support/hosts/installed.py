"""The `proofsite` that jobs find installed: the real one, forked from a process that has done its imports.

Those would be half of the tests' time. Run with `serve`, this file is that process, and with `ask` its client.
"""

import importlib
import json
import os
import socket
import socketserver
import subprocess
import sys
import tempfile
from contextlib import contextmanager

_SLOW = ("proofsite.cli.commands", "proofsite.publish.publishing", "mkdocs.commands.build", "mkdocs.config.defaults")


@contextmanager
def programs():
    """Yield a folder for the PATH, with `proofsite` and with installers that do nothing."""
    # The address of a socket must be short, which pytest's folders are not.
    with tempfile.TemporaryDirectory() as folder:
        client = f'exec "{sys.executable}" -IS "{__file__}" ask "{folder}/socket" "$@"'
        for name, script in {"pip": "", "pipx": "", "proofsite": client}.items():
            with open(f"{folder}/{name}", "w", encoding="utf-8") as file:
                file.write(f"#!/bin/sh\n{script}\n")
            os.chmod(file.name, 0o755)
        command = [sys.executable, "-P", __file__, "serve", f"{folder}/socket"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout.readline() == b"ready\n"
                yield folder
            finally:
                server.terminate()


class _Server(socketserver.ForkingMixIn, socketserver.UnixStreamServer):
    pass


class _Command(socketserver.StreamRequestHandler):
    def handle(self):
        for number, stream in enumerate(socket.recv_fds(self.request, 1, 3)[1]):
            os.dup2(stream, number)
        folder, environment, arguments = json.loads(self.rfile.readline())
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(environment)
        code = importlib.import_module("proofsite.cli.main").run(arguments)
        sys.stdout.flush()
        self.wfile.write(bytes([code]))


def _serve(address):
    for module in _SLOW:
        importlib.import_module(module)
    with _Server(address, _Command) as server:
        print("ready", flush=True)
        server.serve_forever()


def _ask(address, *arguments):
    with socket.socket(socket.AF_UNIX) as connection:
        connection.connect(address)
        socket.send_fds(connection, [b"."], [0, 1, 2])
        connection.sendall(json.dumps([os.getcwd(), dict(os.environ), arguments]).encode() + b"\n")
        sys.exit(connection.recv(1)[0])


if __name__ == "__main__":
    {"serve": _serve, "ask": _ask}[sys.argv[1]](*sys.argv[2:])
