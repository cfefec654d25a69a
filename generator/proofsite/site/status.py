"""The files that say how a site stands: report.json, the badges and the stamp."""

from pathlib import Path

import msgspec

from proofsite.files.safe_writes import write_file
from proofsite.history.recording import with_unreported
from proofsite.model import addresses
from proofsite.model.published import History, Published, PublishedRun
from proofsite.pages.badges import status_files
from proofsite.pages.repository import Repository


def write_report(folder: Path, published: Published, history: History) -> None:
    """Write report.json into a site's folder, with that history."""
    write_file(folder / addresses.REPORT_JSON, msgspec.json.encode(msgspec.structs.replace(published, history=history)))


def write_status(folder: Path, published: Published, history: History, repository: Repository | None) -> None:
    """Write report.json, the badges and the stamp into a site's folder."""
    write_report(folder, published, history)
    for name, content in status_files(published, history, repository):
        write_file(folder / name, content)


def mark_unreported(folder: Path, published: Published, run: PublishedRun, repository: Repository | None) -> None:
    """Make a site say that its newest run could not be reported. Every page stays as it was."""
    history = with_unreported(published.history or History((run,)), run)
    write_status(folder, published, history, repository)
