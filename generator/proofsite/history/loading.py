"""An earlier report, from a site folder, a file, a git ref or a URL. One that cannot be read is always an error."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit, urlunsplit

import msgspec

from proofsite.files.git import Git
from proofsite.files.text import decode
from proofsite.model import addresses
from proofsite.model.problems import InputError, quoted, refusal
from proofsite.model.published import FORMAT, History, Published

_REMEDY = "point at the published report, or restore it; history is never reset silently"
_TIMEOUT = 60


class _Header(msgspec.Struct):
    format: int


def load_published(where: str, repository: Path) -> Published:
    if is_url(where):
        url = _report_url(where)
        return parse_published(_download(url), url)
    path = Path(where)
    if path.is_dir():
        path = next(filter(Path.is_file, [path / "report.json"]), path / addresses.REPORT_JSON)
    if path.is_file():
        return parse_published(path.read_bytes(), path.as_posix())
    if not where.startswith("-"):
        done = Git(repository).run("cat-file", "blob", f"{where}:{addresses.REPORT_JSON}")
        if not done.returncode:
            return parse_published(done.stdout, where)
    problem = f"this is no file, folder or git ref that holds {addresses.REPORT_JSON}"
    raise refusal(where, problem, "correct it, or run `git fetch`; before the first publish, leave it out")


def is_url(where: str) -> bool:
    return where.startswith(("http://", "https://"))


def _report_url(url: str) -> str:
    parts = urlsplit(url)
    if parts.path.endswith(".json"):
        return url
    return urlunsplit(parts._replace(path=f"{parts.path.rstrip('/')}/{addresses.REPORT_JSON}"))


def _download(url: str) -> bytes:
    from http.client import HTTPException
    from urllib.request import Request, urlopen

    try:
        # A stale copy from a cache would drop the latest runs.
        with urlopen(Request(url, headers={"Cache-Control": "no-cache"}), timeout=_TIMEOUT) as response:
            return bytes(response.read())
    except (OSError, HTTPException, ValueError) as error:
        remedy = "check the address; for pages behind a login, give the git ref of the pages branch"
        raise refusal(url, f"it cannot be fetched ({error})", remedy) from error


def parse_published(data: bytes, name: str) -> Published:
    # `proofsite export > old.json` in PowerShell gives UTF-16.
    text = decode(data)[0]
    try:
        version = msgspec.json.decode(text, type=_Header).format
        if version > FORMAT:
            problem = f"it has format {version}, and this proofsite reads up to format {FORMAT}"
            raise refusal(name, problem, "upgrade to a newer proofsite")
        published = msgspec.json.decode(text, type=Published)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise _damaged(name, str(error)) from error
    for page in _pages(published):
        if not addresses.is_inside_site(page):
            raise _damaged(name, f"{quoted(page)} is not an address inside a site")
    if published.history and max(_run_numbers(published.history), default=0) >= len(published.history.runs):
        raise _damaged(name, "its history refers to a run that it lacks")
    for trail in published.history.trails if published.history else ():
        if not all(step.before or step.after for step in trail.steps) or (trail.away is None) != (trail.last is None):
            raise _damaged(name, f"a step in the history of {quoted(trail.id)} is incomplete")
    return published


def _damaged(name: str, cause: str) -> InputError:
    return refusal(name, f"this is not a whole proofsite report ({cause})", _REMEDY)


def _pages(published: Published) -> Iterator[str]:
    yield from (addresses.item_page_of(item.url) for item in published.items)
    yield from (group.page for source in published.sources for group in source.groups)
    if history := published.history:
        yield from history.pages
        yield from (group.page for group in history.lost_groups)
        for trail in history.trails:
            yield from trail.former_pages
            if trail.last:
                yield addresses.item_page_of(trail.last.url)


def _run_numbers(history: History) -> Iterator[int]:
    yield from (step.run for trail in history.trails for step in trail.steps)
    for away in [trail.away for trail in history.trails if trail.away] + [group.away for group in history.lost_groups]:
        yield from (away.seen, away.removed or 0)
