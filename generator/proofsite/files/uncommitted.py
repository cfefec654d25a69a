"""Whether what was read is all in the commit that is checked out."""

import os
import posixpath
from collections.abc import Iterable

from proofsite.files.git import Git


def has_changes(git: Git) -> bool:
    """Tell whether any tracked file of the whole repository differs from the commit."""
    return bool(git.ask("status", "--porcelain", "--untracked-files=no"))


def any_untracked(git: Git, files: Iterable[str]) -> bool:
    """Tell whether git lacks one of some files, given from its folder. An ignored file counts too."""
    listing = git.run("ls-files", "-z", "--others", "--directory", "--full-name", ":/").stdout
    untracked = {name.removesuffix("/") for name in os.fsdecode(listing).split("\0")}
    prefix = git.prefix()
    for file in files:
        path = posixpath.normpath(posixpath.join(prefix, file))
        while path.strip("/"):
            if path in untracked:
                return True
            path = posixpath.dirname(path)
    return False
