"""The page that the theme renders to make the frame.

Other plugins list and index every page that they meet, so they meet a real one, the carrier. It becomes the
placeholder only when they are done with it, and its own content then goes into the frame like any other.
"""

from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from proofsite.model import addresses
from proofsite.site import frame
from proofsite.site.own_pages import set_contents

CARRIER = addresses.GO


def make_placeholder(page: Page, context: TemplateContext, config: MkDocsConfig, stamp: str) -> None:
    """Turn the carrier into the placeholder, just before the theme renders it. `stamp` is for the frame's depth."""
    own_url = page.url
    page.file.url = addresses.url_of(frame.PAGE, config.use_directory_urls)
    if page.canonical_url and page.abs_url:
        page.canonical_url = page.canonical_url.removesuffix(own_url) + page.url
        page.abs_url = page.abs_url.removesuffix(own_url) + page.url
    page.meta["title"] = frame.TITLE
    page.content = stamp + frame.BODY.html
    set_contents(page, frame.BODY)
    context.update(get_context(context["nav"], context["pages"], config, page))
