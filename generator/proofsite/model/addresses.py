"""Where each page lives. A `page` is the path of its Markdown file below the docs folder."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from proofsite.model.digests import digest
from proofsite.model.grouping import grouped

FOLDER = "report"
OWN = "report/-"
OVERVIEW = "report/index.md"
GO = "report/go/index.md"
FINDINGS = "report/-/findings/index.md"
TRACE = "report/-/trace/index.md"
EXPLORER = "report/-/explore/index.md"
CHANGES = "report/-/changes/index.md"
REPORT_JSON = "report/report.json"
RELEASE_LIST = "report/-/releases/index.html"
# In bytes. GitHub warns of a file over 50 MiB, and refuses one over 100.
LARGEST_FILE = 50_000_000

_PLAIN = re.compile(r"[A-Za-z0-9._-]{1,80}")
# Names that MkDocs, a web server, git or Windows treats specially.
_UNSAFE = re.compile(r"index|readme|-|\..*|.*\.|.*\.(md|html)|(con|prn|aux|nul|com\d|lpt\d)(\..*)?")
_DIGITS = re.compile(r"[0-9]+")
_SAFE_PART = r"(?!\.)[^/\\:\x00-\x1f]{1,200}"
_SAFE_PAGE = re.compile(rf"(?:{_SAFE_PART}/)*{_SAFE_PART}\.md")


def is_plain(name: str) -> bool:
    """Tell whether a name is safe as an address on every host and file system."""
    return bool(_PLAIN.fullmatch(name)) and not _UNSAFE.fullmatch(name.lower())


def hashed(name: str) -> str:
    """Return a readable stem and a hash. No plain name holds `~`, so the two kinds of slug never meet."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = re.sub(r"[^a-z0-9_]+", "-", letters).strip("-")[:40].rstrip("-")
    return f"{stem or 'id'}~{digest(name, 12)}"


def slug(name: str) -> str:
    """Return the part of an address that stands for a name."""
    if is_plain(name):
        return name.lower()
    return hashed(name)


def source_page(name: str) -> str:
    """Return the page of a source."""
    if name.lower() in ("go", "report.json"):  # The report has these two addresses itself.
        return f"{FOLDER}/{hashed(name)}/index.md"
    return f"{FOLDER}/{slug(name)}/index.md"


def group_page(source: str, group: str) -> str:
    """Return the page of a group, which is the same for any letter case of its name."""
    return f"{folder_of(source_page(source))}/{slug(group.casefold())}/index.md"


def id_slugs(ids: Iterable[str]) -> tuple[dict[str, str], dict[str, list[str]]]:
    """Return the slug of each id in one group, and the plain slugs that several ids would share."""
    slugs, clashes = {}, {}
    for plain, names in grouped(ids, slug).items():
        if len(names) == 1:
            slugs[names[0]] = plain
            continue
        clashes[plain] = names
        for name in names:
            slugs[name] = hashed(name)
    return slugs, clashes


def folder_of(page: str) -> str:
    """Return the folder that a page is in."""
    return page.rpartition("/")[0]


def parent_of(page: str) -> str:
    """Return the index page one level up."""
    folder = folder_of(page.removesuffix("/index.md")).removesuffix("/-")
    if not folder:
        return "index.md"
    return f"{folder}/index.md"


@lru_cache(maxsize=256)
def url_of(page: str, directory_urls: bool = True) -> str:
    """Return a page's address below the site's root, as MkDocs forms it."""
    stem = page.removesuffix(".md")
    if not directory_urls:
        return f"{stem}.html"
    if stem == "index" or stem.endswith("/index"):
        return stem.removesuffix("index")
    return f"{stem}/"


def file_of(page: str, directory_urls: bool = True) -> str:
    """Return the HTML file that a page is built to."""
    if directory_urls:
        return f"{url_of(page, directory_urls)}index.html"
    return url_of(page, directory_urls)


def item_page_of(url: str) -> str:
    """Return an id's page from its address. This is the reverse of `url_of`."""
    if url.endswith("/"):
        return url.removesuffix("/") + ".md"
    return url.removesuffix(".html") + ".md"


def badge_of(page: str) -> str:
    """Return the badge of a source's or a group's page."""
    name = folder_of(page).removeprefix(f"{FOLDER}/")
    if "/" in name:
        return f"{OWN}/badges/groups/{name}.svg"
    return f"{OWN}/badges/sources/{name}.svg"


def is_inside_site(page: str) -> bool:
    """Tell whether a page named by an earlier report, which may come from anywhere, is safe to write."""
    return bool(_SAFE_PAGE.fullmatch(page))


def natural_order(name: str) -> tuple[str, str]:
    """Return a sort key that puts `d2` before `d10`."""
    return _DIGITS.sub(_padded, name.casefold()), name


def _padded(digits: re.Match[str]) -> str:
    return digits[0].zfill(20)
