"""Where each page lives. A `page` is the path of its Markdown file below the docs folder."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

FOLDER = "report"
OWN = "report/-"
OVERVIEW = "report/index.md"
GO = "report/go/index.md"
FINDINGS = "report/-/findings/index.md"
EXPLORER = "report/-/explore/index.md"
CHANGES = "report/-/changes/index.md"
REPORT_JSON = "report/report.json"

_PLAIN = re.compile(r"[A-Za-z0-9._-]{1,80}")
# Names that MkDocs, a web server, git or Windows treats specially.
_UNSAFE = re.compile(r"index|readme|-|\..*|.*\.|.*\.(md|html)|(con|prn|aux|nul|com\d|lpt\d)(\..*)?")
_SAFE_PART = r"(?!\.)[^/\\:\x00-\x1f]{1,200}"
_SAFE_PAGE = re.compile(rf"(?:{_SAFE_PART}/)*{_SAFE_PART}\.md")


def is_plain(name: str) -> bool:
    return bool(_PLAIN.fullmatch(name)) and not _UNSAFE.fullmatch(name.lower())


def hashed(name: str) -> str:
    """A readable stem and a hash. No plain name holds `~`, so the two kinds of slug never meet."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = re.sub(r"[^a-z0-9_]+", "-", letters).strip("-")[:40].rstrip("-")
    return f"{stem or 'id'}~{hashlib.sha256(name.encode()).hexdigest()[:12]}"


def slug(name: str) -> str:
    return name.lower() if is_plain(name) else hashed(name)


def source_page(name: str) -> str:
    taken = name.lower() in ("go", "report.json")
    return f"{FOLDER}/{hashed(name) if taken else slug(name)}/index.md"


def group_page(source: str, group: str) -> str:
    return f"{folder_of(source_page(source))}/{slug(group.casefold())}/index.md"


def id_slugs(ids: Iterable[str]) -> tuple[dict[str, str], dict[str, list[str]]]:
    """The slug of each id in one group, and the plain slugs that several ids would share."""
    by_slug: defaultdict[str, list[str]] = defaultdict(list)
    for name in ids:
        by_slug[slug(name)].append(name)
    clashes = {shared: names for shared, names in by_slug.items() if len(names) > 1}
    slugs = {names[0]: own for own, names in by_slug.items()}
    return slugs | {name: hashed(name) for names in clashes.values() for name in names}, clashes


def folder_of(page: str) -> str:
    return page.rpartition("/")[0]


def parent_of(page: str) -> str:
    """The index page one level up."""
    folder = folder_of(page.removesuffix("/index.md")).removesuffix("/-")
    return f"{folder}/index.md" if folder and page != "index.md" else "index.md"


@lru_cache(maxsize=256)
def url_of(page: str, directory_urls: bool = True) -> str:
    """The address below the site's root, as MkDocs forms it."""
    stem = page.removesuffix(".md")
    if not directory_urls:
        return f"{stem}.html"
    return stem.removesuffix("index") if stem.rpartition("/")[2] == "index" else f"{stem}/"


def file_of(page: str, directory_urls: bool = True) -> str:
    return url_of(page) + "index.html" if directory_urls else url_of(page, False)


def item_page_of(url: str) -> str:
    """The reverse of `url_of`, for an id's page."""
    return (url[:-1] if url.endswith("/") else url.removesuffix(".html")) + ".md"


def badge_of(page: str) -> str:
    """The badge of a source's or a group's page."""
    name = folder_of(page).removeprefix(f"{FOLDER}/")
    return f"{OWN}/badges/{'groups' if '/' in name else 'sources'}/{name}.svg"


def is_inside_site(page: str) -> bool:
    """Whether a page named by an earlier report, which may come from anywhere, is safe to write."""
    return bool(_SAFE_PAGE.fullmatch(page))


def natural_order(name: str) -> tuple[str, str]:
    """A sort key that puts `d2` before `d10`."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name.casefold()), name
