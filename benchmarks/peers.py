"""The same items as input for other tools, each set up as fast as we know how."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from benchmarks.data import Row, write
from benchmarks.timing import TOOLS

INSTALLED = Path(__file__).with_name(".peers")

# Starts MkDocs with Material on one page, then writes a file of a page's size for each item.
FLOOR = """
import os, sys
from mkdocs.commands.build import build
from mkdocs.config import load_config
build(load_config())
for number in range(int(sys.argv[1])):
    os.mkdir(f"site/{number}")
    with open(f"site/{number}/index.html", "wb") as page:
        page.write(b"x" * 11_000)
"""


class Peer(NamedTuple):
    """Another tool that builds a site."""

    name: str
    # Writes the input, and gives the command.
    prepare: Callable[[Path, list[Row]], list[str]]


def _by_domain(rows: list[Row]) -> Iterator[tuple[str, list[Row]]]:
    return ((domain, list(members)) for domain, members in groupby(rows, key=lambda row: row.domain))


def _installed(requirement: str, program: str) -> str:
    home = INSTALLED / requirement
    if not (home / "bin" / program).exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run([home / "bin/pip", "install", "--quiet", requirement], check=True)
    return str(home / "bin" / program)


def write_markdown(folder: Path, rows: list[Row]) -> None:
    """A page for each id, out of the nav. With every page in the nav, Material takes many times as long."""
    write(folder / "docs/index.md", "# Home\n")
    nav = ""
    for domain, members in _by_domain(rows):
        table = "".join(f"| [{row.id}](../ids/{row.id}.md) | {row.level} |\n" for row in members)
        write(folder / f"docs/domains/{domain}.md", f"# {domain}\n\n| Id | Level |\n|---|---|\n{table}")
        nav += f"      - domains/{domain}.md\n"
    for row in rows:
        facts = f"| Field | Value |\n|---|---|\n| level | {row.level} |\n| camera | true |\n| inject | pass |\n"
        page = f"# {row.id}\n\n[{row.domain}](../domains/{row.domain}.md)\n\n## Notes\n\n{row.notes}\n\n## Details\n\n"
        write(folder / f"docs/ids/{row.id}.md", page + facts)
    theme = "theme: {name: material, font: false, features: [navigation.prune]}"
    write(
        folder / "mkdocs.yml", f"site_name: peer\n{theme}\nnot_in_nav: /ids/\nnav:\n  - index.md\n  - Domains:\n{nav}"
    )


def _mkdocs(folder: Path, rows: list[Row]) -> list[str]:
    write_markdown(folder, rows)
    return [str(TOOLS / "mkdocs"), "build"]


def _zensical(folder: Path, rows: list[Row]) -> list[str]:
    write_markdown(folder, rows)
    return [str(TOOLS / "zensical"), "build"]


def _sphinx_needs(folder: Path, rows: list[Row]) -> list[str]:
    write(folder / "docs/conf.py", 'extensions = ["sphinx_needs"]\nneeds_id_regex = ".*"\n')
    write(folder / "docs/index.rst", "Home\n====\n\n.. toctree::\n   :glob:\n\n   d*\n")
    for domain, members in _by_domain(rows):
        needs = (
            f".. req:: {row.id}\n   :id: {row.id}\n   :status: {row.level}\n\n   {row.notes}\n\n" for row in members
        )
        write(folder / f"docs/{domain}.rst", f"{domain}\n{'=' * len(domain)}\n\n{''.join(needs)}")
    return [_installed("sphinx-needs==9.1.*", "sphinx-build"), "--quiet", "--jobs", "auto", "docs", "site"]


def _strictdoc(folder: Path, rows: list[Row]) -> list[str]:
    for domain, members in _by_domain(rows):
        entries = (f"\n[REQUIREMENT]\nUID: {row.id}\nSTATUS: {row.level}\nSTATEMENT: {row.notes}\n" for row in members)
        write(folder / f"docs/{domain}.sdoc", f"[DOCUMENT]\nTITLE: {domain}\n{''.join(entries)}")
    return [_installed("strictdoc==0.33.*", "strictdoc"), "export", "docs", "--output-dir", "site"]


def _floor(folder: Path, rows: list[Row]) -> list[str]:
    write(folder / "docs/index.md", "# Home\n")
    write(folder / "mkdocs.yml", "site_name: floor\ntheme: {name: material, font: false}\n")
    return [sys.executable, "-c", FLOOR, str(len(rows))]


PEERS = (
    Peer("The floor", _floor),
    Peer("MkDocs with Material", _mkdocs),
    Peer("Zensical", _zensical),
    Peer("sphinx-needs", _sphinx_needs),
    Peer("StrictDoc", _strictdoc),
)
