"""An earlier report, from a site folder, a file, a git ref or a URL. One that cannot be read is always an error."""

import os
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote_to_bytes, urlsplit, urlunsplit

import msgspec
from msgspec.structs import replace

from proofsite.files.git import Git
from proofsite.history.migration import from_format_1
from proofsite.history.release_lookup import PREFIX, release_folder
from proofsite.history.report_parts import UPGRADE, ReadPart, damaged, whole_report
from proofsite.kinds.catalog import kinds_by_name
from proofsite.model import addresses
from proofsite.model.kept import Kept
from proofsite.model.problems import quoted, refusal
from proofsite.model.published import History, Published
from proofsite.model.web_addresses import (
    fault_in,
    has_web_scheme,
    printable,
    refuse_malformed,
    site_root,
    without_user_info,
)

_TIMEOUT = 60


def load_published(where: str, repository: Path) -> Published:
    """Read the report at a URL or a path, or on a ref or in a release of the git repository in `repository`."""
    if "://" in where:
        refuse_malformed(where, "the earlier report", "its address")
        return read_published(lambda ending: _download(_report_url(where, ending)), printable(_report_url(where)))
    git = Git(repository)
    if not is_in_git(where):
        path = _report_path(Path(where))
        return read_published(lambda ending: Path(f"{path}{ending}").read_bytes(), path.as_posix())
    file = (
        f"{release_folder(where, git)}/report.json" if where.startswith(PREFIX) else f"{where}:{addresses.REPORT_JSON}"
    )
    if git.has(file):
        return read_published(lambda ending: git.must("cat-file", "blob", file + ending), where)
    problem = f"this is no file, folder or git ref that holds {addresses.REPORT_JSON}"
    raise refusal(printable(where), problem, "correct it, or run `git fetch`; before the first publish, leave it out")


def is_in_git(where: str) -> bool:
    """Tell whether the name of an earlier report can only be that of a git ref or a release."""
    # Unlike Path's methods, this raises no error that would quote a name that is too long.
    return "://" not in where and not os.path.isfile(_report_path(Path(where)))


def site_at(where: str) -> str:
    """Return the address of the site that a report was fetched from, or nothing if that may hold a secret."""
    if not has_web_scheme(where) or "?" in where or "@" in where:
        return ""
    site = where.removesuffix(addresses.REPORT_JSON)
    if site.endswith(".json"):
        return ""
    return site


def read_published(read: ReadPart, name: str) -> Published:
    """Read a report.json as one of today's format. One that is damaged or from a newer release is refused."""
    try:
        published = _decoded(read, name)
    except (msgspec.MsgspecError, RecursionError, UnicodeError, FileNotFoundError) as error:
        raise damaged(name, str(error)) from error
    for source in published.sources:
        if source.kind not in kinds_by_name():
            raise refusal(name, f"it has a source of the unknown kind {quoted(source.kind)}", UPGRADE)
    for cause in _damage_in(published):
        raise damaged(name, cause)
    # An earlier release may have stored the address with a secret in it.
    if fault_in(published.site_url):
        return replace(published, site_url="")
    return replace(published, site_url=site_root(published.site_url))


def _decoded(read: ReadPart, name: str) -> Published:
    whole = whole_report(read, name)
    if whole.format == 1:
        return from_format_1(whole.text)
    return msgspec.json.decode(whole.text, type=Published)


def _report_path(path: Path) -> Path:
    if not os.path.isdir(path):
        return path
    if (path / "report.json").is_file():
        return path / "report.json"
    return path / addresses.REPORT_JSON


def _report_url(url: str, ending: str = "") -> str:
    scheme, host, path, query, fragment = urlsplit(url)
    if not path.endswith(".json"):
        path = f"{path.rstrip('/')}/{addresses.REPORT_JSON}"
    return urlunsplit((scheme, host, path + ending, query, fragment))


def _download(url: str) -> bytes:
    # These are slow to import, and most reports come from git.
    from http.client import HTTPException
    from urllib.request import Request, urlopen

    # A stale copy from a cache would drop the latest runs.
    request = Request(without_user_info(url), headers={"Cache-Control": "no-cache"})
    parts = urlsplit(url)
    if parts.username or parts.password:
        login = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
        request.add_unredirected_header("Authorization", f"Basic {b64encode(login).decode()}")
    try:
        with urlopen(request, timeout=_TIMEOUT) as response:
            return bytes(response.read())
    except (OSError, HTTPException, ValueError) as error:
        remedy = "check the address; for pages behind a login, give the git ref of the pages branch"
        raise refusal(printable(url), f"it cannot be fetched ({_cause_of(error)})", remedy) from None


def _cause_of(error: Exception) -> str:
    """Return why a download failed. The words of urllib and the server are left out: they may repeat the query."""
    from http.client import responses
    from urllib.error import HTTPError, URLError

    if isinstance(error, HTTPError):
        return f"HTTP {error.code} {responses.get(error.code, '')}".strip()
    if isinstance(error, URLError) and isinstance(error.reason, OSError):
        error = error.reason
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return type(error).__name__


def _damage_in(published: Published) -> Iterator[str]:
    """Yield what is wrong with a report whose types are right."""
    for page in _pages(published):
        if not addresses.is_inside_site(page):
            yield f"{quoted(page)} is not an address inside a site"
    sources = {source.name for source in published.sources}
    for item in published.items:
        if item.source not in sources:
            yield f"the source of {quoted(item.id)} is missing"
    if published.history:
        yield from _damage_in_history(published.history)
    if published.kept:
        yield from _damage_in_kept(published.kept)


def _damage_in_kept(stored: Kept) -> Iterator[str]:
    for kept in stored.sources:
        if any(result.run >= len(kept.runs) for item in kept.items for result in item.results):
            yield f"a result of {quoted(kept.name)} refers to a run that it lacks"
        if any(key not in kept.test_files for claim in kept.claims for key in claim.tests):
            yield f"the passes of {quoted(kept.name)} refer to files that it lacks"


def _damage_in_history(history: History) -> Iterator[str]:
    if max(_run_numbers(history), default=0) >= len(history.runs):
        yield "its history refers to a run that it lacks"
    for timeline in history.timelines:
        has_empty_step = any(not step.before and not step.after for step in timeline.steps)
        is_half_away = bool(timeline.away) != bool(timeline.last)
        if has_empty_step or is_half_away:
            yield f"a step in the history of {quoted(timeline.id)} is incomplete"


def _pages(published: Published) -> Iterator[str]:
    yield from (addresses.item_page_of(item.url) for item in published.items)
    for source in published.sources:
        yield from (group.page for group in source.groups)
    if history := published.history:
        yield from history.pages
        yield from (group.page for group in history.lost_groups)
        for timeline in history.timelines:
            yield from timeline.former_pages
            if timeline.last:
                yield addresses.item_page_of(timeline.last.url)


def _run_numbers(history: History) -> Iterator[int]:
    absences = [group.away for group in history.lost_groups]
    for timeline in history.timelines:
        yield from (step.run for step in timeline.steps)
        if timeline.away:
            absences.append(timeline.away)
    for away in absences:
        yield away.seen
        yield away.removed or 0
