"""Leaving out the pages that the branch has already. Each is still made, and is known by the hash of what was made."""

import hashlib

from proofsite.publish.pages_branch import Head, file_entry
from proofsite.site.bulk import Bulk

# A repository names its objects by one of these, and the length of a name tells which.
_HASHES = {40: "sha1", 64: "sha256"}


class UnchangedPages:
    """Finds the pages of a build that are on a branch byte for byte."""

    def __init__(self, head: Head) -> None:
        self._head = head
        # By their paths.
        self.sizes: dict[str, int] = {}

    def write_others(self, bulk: Bulk, folder: str) -> None:
        """Write the files of a build, but for those pages."""
        self.sizes |= bulk.write(folder, skips=self._is_on_branch)

    def _is_on_branch(self, path: str, content: bytes) -> bool:
        entry = self._head.entries.get(path)
        if entry is None or self._head.commit is None:
            return False
        blob = b"blob %d\0%b" % (len(content), content)
        name = hashlib.new(_HASHES[len(self._head.commit)], blob, usedforsecurity=False).hexdigest()
        return entry == file_entry(name)
