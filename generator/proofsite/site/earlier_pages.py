"""Keeping the verdicts of an earlier build off a site whose folder was not emptied.

`--dirty` leaves the folder as it is, and so does every build after one that failed under static-i18n.
An old page would then carry the stamp of the new run.
"""

import shutil
from pathlib import Path

from proofsite.model import addresses

_STAMP = b"ps-stamp"


def remove_earlier_pages(site_dir: Path) -> None:
    """Delete the report and every page that has a stamp. MkDocs builds again those that still have a source."""
    report = site_dir / addresses.FOLDER
    if report.is_dir():
        shutil.rmtree(report)
    for page in list(site_dir.rglob("*.html")):
        if page.is_file() and _STAMP in page.read_bytes():
            page.unlink()
