"""The 404 page, which works wherever the site is served and looks for the id in its address."""

from markupsafe import Markup
from mkdocs.config.defaults import MkDocsConfig

from proofsite.model import addresses
from proofsite.pages.badges import STAMP_SCRIPT
from proofsite.pages.templates import Templates

PAGE = "404.html"
# Stands for the site's root in the theme's page. Only the browser can tell where that is, whatever `site_url` says.
ROOT = "/ROOT-OF-THE-SITE/"

_FINDER = '<div class="ps-page" id="ps-go" data-not-found></div>'


def not_found_page(themed: str, templates: Templates, config: MkDocsConfig) -> str:
    """Return a page that needs no other file, and that shows the theme's own once it has found the site's root."""
    overview_url = ""
    if config.site_url:
        overview = addresses.url_of(addresses.OVERVIEW, config.use_directory_urls)
        overview_url = f"{config.site_url.removesuffix('/')}/{overview}"
    context: dict[str, object] = {
        "site_name": Markup(config.site_name).striptags(),
        "overview_url": overview_url,
        "stamp_script": Markup(STAMP_SCRIPT),
        "themed": _with_finder(themed),
        "root_mark": ROOT,
    }
    return templates.render("theme/not_found.html", context)


def _with_finder(html: str) -> str:
    """Return the theme's page with the place where a script lists the ids that may have been meant."""
    if "</article>" in html:
        return html.replace("</article>", f"{_FINDER}</article>", 1)
    if "</h1>" in html:
        return html.replace("</h1>", f"</h1>{_FINDER}", 1)
    return html.replace("</body>", f"{_FINDER}</body>", 1)
