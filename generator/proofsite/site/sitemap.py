"""The report's entries in sitemap.xml."""

from collections.abc import Iterable
from html import escape

TEMPLATE = "sitemap.xml"
_END = "</urlset>"


def with_pages(sitemap: str, site_url: str, urls: Iterable[str]) -> str:
    """Return a sitemap with more addresses. They go into its text, since a plugin's template may list only its own."""
    # A plugin that adds a version to the address may leave off the closing slash.
    root = escape(site_url.removesuffix("/"))
    entries = "".join(f"<url><loc>{root}/{escape(url)}</loc></url>\n" for url in urls)
    return sitemap.replace(_END, entries + _END, 1)
