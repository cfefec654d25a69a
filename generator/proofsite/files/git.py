"""Running git."""

import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from proofsite.model.problems import refusal


@dataclass(frozen=True)
class Git:
    folder: Path
    environment: Mapping[str, str] = field(default_factory=dict)

    def run(self, *arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        # Without this, even `git status` rewrites the index.
        environment = {**os.environ, "GIT_OPTIONAL_LOCKS": "0", **self.environment}
        command = ["git", *arguments]
        try:
            return subprocess.run(command, cwd=self.folder, env=environment, input=stdin, capture_output=True)
        except FileNotFoundError:
            return subprocess.CompletedProcess(command, 127, b"", b"git is not installed")

    def ask(self, *arguments: str) -> str | None:
        """What git prints, or None if it fails: outside a repository, for one."""
        done = self.run(*arguments)
        return None if done.returncode else done.stdout.decode("utf-8", "replace").strip()

    def must(self, *arguments: str, stdin: bytes = b"") -> bytes:
        done = self.run(*arguments, stdin=stdin)
        if done.returncode:
            verb = next(word for word in arguments if not word.startswith("-") and "=" not in word)
            raise refusal(f"git {verb}", complaint(done), "mend that, and run the command again")
        return done.stdout


def complaint(done: subprocess.CompletedProcess[bytes]) -> str:
    return " ".join(done.stderr.decode("utf-8", "replace").split()).rstrip(".") or f"it exited with {done.returncode}"
