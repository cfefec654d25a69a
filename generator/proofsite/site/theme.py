"""What changes in every page that the theme renders: our search box and stamp go in, and other hosts go out."""

import logging
import re
import zlib

from markupsafe import Markup

from proofsite.pages.templates import Templates

log = logging.getLogger("mkdocs.plugins.proofsite")

VERSION = "PROOFSITE-VERSION"

# A minifier may have taken the quotes off attributes.
_FONT_LINK = re.compile(r'<link [^>]*href="?https://fonts\.g(?:static|oogleapis)\.com[^>]*>')
_WORKER_SHIM = re.compile(r'<script src="?https://unpkg\.com/iframe-worker/shim"?></script>')
_REPOSITORY_FACTS = re.compile(r'(<a [^<>]*?) data-md-component="?source\b"?')
_SEARCH_BUTTON = re.compile(r'<label [^>]*for="?__search"?>.*?</label>', re.DOTALL)
_HEADER_END = re.compile(r'(<nav class="md-header__inner.*?)(?=<div class="?md-header__source|</nav>)', re.DOTALL)
# Where a page's content starts: in Material, in the themes that come with MkDocs, and under any other template.
_CONTENT_STARTS = (
    re.compile(r"<article\b[^>]*>"),
    re.compile(r'<main\b[^>]*>|<div [^>]*\brole="?main\b[^>]*>'),
    re.compile(r"(?=<h1\b)"),
    re.compile(r"<body\b[^>]*>"),
)
_MERMAID = re.compile(r'<(pre|div) class="?mermaid\b"?')


def stamp(root: str, templates: Templates, changes_url: str) -> str:
    """Return the stamp of a page. `root` is the way from that page to the root of the site, with its closing slash."""
    context: dict[str, object] = {"root": Markup(root), "changes": Markup(changes_url), "version": VERSION}
    return templates.render("theme/stamp.html", context).strip()


def version_of(content: bytes) -> str:
    """Return what stands for `VERSION` in a page with some content."""
    return f"{zlib.crc32(content):08x}"


def adapted(html: str, templates: Templates, stamp_html: str, has_mermaid: bool) -> str:
    """Return a page of the theme with our search box and stamp, and with nothing that asks another host."""
    search = templates.render("theme/search.html", {}).strip()
    html = _WORKER_SHIM.sub("", _FONT_LINK.sub("", html))
    # Without this attribute, Material does not ask the repository's host for stars and forks.
    html = _REPOSITORY_FACTS.sub(r"\1", html)
    html = _HEADER_END.sub(lambda header: _SEARCH_BUTTON.sub("", header[1]) + search, html, count=1)
    if not has_mermaid and _MERMAID.search(html):
        log.info("A Mermaid diagram is shown as code. To draw it, list a local mermaid.js in `extra_javascript`.")
        html = _MERMAID.sub(r'<\1 class="mermaid-source"', html)
    for pattern in _CONTENT_STARTS:
        if start := pattern.search(html):
            return html[: start.end()] + stamp_html + html[start.end() :]
    return html
