"""A ref beside the pages branch that outlasts it, and tells that it was published and which releases it got.

It has no file, so deleting the branch still removes all of a team's data.
"""

from collections.abc import Collection

_FIRST_LINE = "A site was published to this branch"


def note_ref(branch: str) -> str:
    """Return the name of a branch's note."""
    return f"refs/proofsite/{branch}"


def note_message(releases: Collection[str]) -> str:
    """Return the message of a note."""
    return "\n".join([_FIRST_LINE, "", *sorted(releases)])


def releases_in(commit: str) -> frozenset[str]:
    """Return the names of the releases in a note, given the text of its commit."""
    return frozenset(commit.rpartition(_FIRST_LINE)[2].split()) if _FIRST_LINE in commit else frozenset()
