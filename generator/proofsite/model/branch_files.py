"""The small files that a pages branch has besides its site. Every later release must read these types."""

import re

from msgspec import Struct

from proofsite.model.published import PublishedRun

ORIGIN_FILE = ".proofsite-origin"
RELEASES = "releases"
RELEASE_FILE = "release.json"

# A name is a folder on every host and file system, and needs no quoting in an address.
_RELEASE_NAME = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9._+-]{0,78}[A-Za-z0-9_+-])?")


class Origin(Struct, frozen=True, omit_defaults=True):
    """Where a site is published from."""

    # The path of the config in its repository, whether or not that file exists.
    project: str
    # The branch that it follows, once one is known.
    branch: str = ""
    # The remote with that branch, if it is not the one with the pages.
    remote: str = ""
    # The names of the fields that the site hides. A release of an older commit must hide them too.
    hides: tuple[str, ...] = ()


class Release(Struct, frozen=True, kw_only=True):
    """A frozen report, as a list of releases shows it."""

    name: str
    run: PublishedRun
    broken_run: bool = False
    # The optional sources that did not run for it: those with earlier results, and those with none.
    carried: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()


def is_release_name(name: str) -> bool:
    """Tell whether a release can have a name."""
    return bool(_RELEASE_NAME.fullmatch(name))


def release_file(name: str, file: str) -> str:
    """Return the path of one of a release's files on the pages branch."""
    return f"{RELEASES}/{name}/{file}"
