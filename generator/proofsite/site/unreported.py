"""Marking a site whose newest run could not be reported."""

from pathlib import Path

import msgspec

from proofsite.history.recording import with_unreported
from proofsite.model import addresses
from proofsite.model.published import History, Published, Run
from proofsite.pages.badges import status_files
from proofsite.pages.repository import Repository
from proofsite.site.content import write_file


def mark_unreported(folder: Path, published: Published, run: Run, repository: Repository | None) -> None:
    """Write the stamp, the badges and report.json into `folder`. Every page stays as it was."""
    history = with_unreported(published.history or History((run,)), run)
    write_report(folder, published, history)
    for name, content in status_files(published, history, repository):
        write_file(folder / name, content)


def write_report(folder: Path, published: Published, history: History) -> None:
    write_file(folder / addresses.REPORT_JSON, msgspec.json.encode(msgspec.structs.replace(published, history=history)))
