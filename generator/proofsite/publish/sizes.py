"""What hosts take: the size of one file, and that of a whole site."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from proofsite.history.report_parts import in_parts
from proofsite.model import addresses
from proofsite.model.problems import InputError, Place, Problem
from proofsite.model.web_addresses import printable

_MB = 1024 * 1024
# A warning comes at this share of a limit.
_NEAR = 0.8


class Limit(NamedTuple):
    """The most that one host serves."""

    host: str
    size: int
    # Files and folders together.
    entries: int | None = None


_GITHUB = Limit("GitHub Pages", 1024 * _MB)
_GITLAB_COM = Limit("GitLab.com", 1024 * _MB, 200_000)
_OWN_GITLAB = Limit("a self-managed GitLab, unless its administrator allows more,", 100 * _MB, 200_000)


def split_if_large(report: Path) -> None:
    """Put a report.json into parts if it is too large to push."""
    if report.stat().st_size > addresses.LARGEST_FILE:
        for ending, content in in_parts(report.read_bytes(), addresses.LARGEST_FILE):
            report.with_name(report.name + ending).write_bytes(content)


def refuse_large_files(sizes: Mapping[str, int]) -> None:
    """Refuse the files that are too large to push."""
    problems = []
    for path, size in sizes.items():
        if size > addresses.LARGEST_FILE:
            problem = f"it has {size / 1e6:,.0f} MB, and no file over {addresses.LARGEST_FILE / 1e6:,.0f} MB is pushed"
            problems.append(Problem(Place(path), problem, "keep it out of the site, and link to it"))
    if problems:
        raise InputError(*problems)


def warnings_about(size: int, entries: int, remote_url: str) -> Iterator[str]:
    """Yield a sentence for each limit of its likely host that a site is near or past."""
    for limit in _limits_of(printable(remote_url).lower()):
        if size >= _NEAR * limit.size:
            yield f"the site has {size / _MB:,.0f} MB, and {limit.host} serves up to {limit.size // _MB:,} MB"
        if limit.entries and entries >= _NEAR * limit.entries:
            yield f"the site has {entries:,} files and folders, and {limit.host} serves up to {limit.entries:,}"


def _limits_of(url: str) -> list[Limit]:
    if os.environ.get("GITHUB_ACTIONS") or "github." in url:
        return [_GITHUB]
    if "gitlab.com/" in url or "gitlab.com:" in url:
        return [_GITLAB_COM]
    if os.environ.get("GITLAB_CI") or "gitlab" in url:
        return [_OWN_GITLAB]
    return [_GITHUB, _OWN_GITLAB]
