"""Writes the snapshot of the example's report."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

REPOSITORY = Path(__file__).parent.parent
SNAPSHOT = REPOSITORY / "tests/example_report.json"


def report() -> str:
    """Return what `export` prints for the example: on a fixed day, and in a copy that git knows nothing of."""
    with tempfile.TemporaryDirectory() as folder:
        for name in ("site_data", "proof"):
            shutil.copytree(REPOSITORY / name, Path(folder, name))
        shutil.copy(REPOSITORY / "proofsite.yml", folder)
        command = [sys.executable, "-m", "proofsite", "export", "--today", "2027-01-01"]
        return subprocess.check_output(command, cwd=folder, encoding="utf-8")


if __name__ == "__main__":
    SNAPSHOT.write_text(report(), encoding="utf-8", newline="\n")
