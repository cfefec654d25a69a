"""Taking unchanged pages over from the site that a build replaces. Each is still made, and compared byte for byte.

A hard link spares the disk both the writing of a page and the freeing of its old copy, and the page keeps its time.
"""

import os
import stat
from pathlib import Path

from proofsite.files.safe_writes import make_folder_for
from proofsite.site.bulk import Bulk

_READ_AND_WRITE = 0o666


def write_beside(earlier: Path, bulk: Bulk, folder: str) -> None:
    """Write the files of a build into a folder, with links for the pages that an earlier site has as they are."""
    # A page must end up as readable as one that is written now, under today's umask.
    mode = stat.S_IFREG | (os.stat(folder).st_mode & _READ_AND_WRITE)

    def link_if_same(file: str, content: bytes) -> bool:
        old, new = f"{earlier}/{file}", f"{folder}/{file}"
        try:
            if not _holds(old, content, mode):
                return False
            make_folder_for(new)
            os.link(old, new)
        except OSError:  # The page is new, or this file system has no hard links.
            return False
        return True

    bulk.write(folder, skips=link_if_same if earlier.is_dir() else None)


def _holds(path: str, content: bytes, mode: int) -> bool:
    status = os.lstat(path)
    if (status.st_size, status.st_mode) != (len(content), mode):
        return False
    with open(path, "rb", buffering=0) as stream:
        return stream.read() == content
