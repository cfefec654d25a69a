"""Running git."""

import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from proofsite.model.problems import refusal
from proofsite.model.web_addresses import printable, printable_text

_NOT_FOUND = 127


@dataclass(frozen=True)
class Git:
    """git, in one folder and with some extra environment variables."""

    folder: Path
    environment: Mapping[str, str] = field(default_factory=dict)

    def run(self, *arguments: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        """Run git, and return how it ended."""
        # Without this, even `git status` rewrites the index.
        environment = {**os.environ, "GIT_OPTIONAL_LOCKS": "0", **self.environment}
        command = ["git", *arguments]
        try:
            return subprocess.run(command, cwd=self.folder, env=environment, input=stdin, capture_output=True)
        except FileNotFoundError:
            return subprocess.CompletedProcess(command, _NOT_FOUND, b"", b"git is not installed")

    def ask(self, *arguments: str) -> str | None:
        """Return what git prints, or None if it fails: outside a repository, for one."""
        done = self.run(*arguments)
        if done.returncode:
            return None
        return done.stdout.decode("utf-8", "replace").strip()

    def must(self, *arguments: str, stdin: bytes = b"") -> bytes:
        """Return what git prints, and refuse to go on if it fails."""
        done = self.run(*arguments, stdin=stdin)
        if done.returncode:
            words = [word for word in arguments if not word.startswith("-") and "=" not in word]
            raise refusal(f"git {words[0]}", complaint(done), "mend that, and run the command again")
        return done.stdout

    def head(self) -> str:
        """Return the commit that is checked out, or nothing if there is none."""
        return self.ask("rev-parse", "--verify", "--quiet", "HEAD") or ""

    def precedes(self, commit: str, other: str) -> bool:
        """Tell whether a commit is known to be an ancestor of another, and not the same."""
        return (
            bool(commit and other)
            and commit != other
            and self.ask("merge-base", "--is-ancestor", commit, other) is not None
        )

    def has(self, name: str) -> bool:
        """Tell whether the repository has a commit, or a file such as `HEAD:path`."""
        return not name.startswith("-") and self.ask("cat-file", "-e", name) is not None

    def first_parent(self, commit: str) -> str:
        """Return the commit that one was made on. Unlike `rev-parse`, this tells in a shallow clone too."""
        headers = (self.ask("cat-file", "commit", commit) or "").partition("\n\n")[0]
        parents = [line.removeprefix("parent ") for line in headers.split("\n") if line.startswith("parent ")]
        return parents[0] if parents else ""

    def is_shallow(self) -> bool:
        """Tell whether the clone lacks the start of its history."""
        return self.ask("rev-parse", "--is-shallow-repository") == "true"

    def remote_refs(self, remote: str, *refs: str) -> dict[str, str]:
        """Ask a remote for some refs, and return the commit of each that it has."""
        lines = self.must("ls-remote", remote, *refs).decode("utf-8", "replace").splitlines()
        return {ref: commit for commit, _, ref in (line.partition("\t") for line in lines)}

    def prefix(self) -> str:
        """Return where the folder lies in its repository, with a closing slash, or nothing at the top."""
        return self.ask("rev-parse", "--show-prefix") or ""


def complaint(done: subprocess.CompletedProcess[bytes]) -> str:
    """Return why git failed, on one line and without the secrets of any remote."""
    text = done.stderr.decode("utf-8", "replace")
    # A remote with no scheme, or with a space in it, is known for an address only by being an argument.
    for argument in done.args:
        text = text.replace(argument, printable(argument))
    words = printable_text(text).split()
    return " ".join(words).rstrip(".") or f"it exited with {done.returncode}"
