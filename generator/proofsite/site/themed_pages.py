"""What the theme renders, made ready to publish: each page, the 404 page and the frame."""

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from proofsite.model import addresses
from proofsite.site import frame, not_found, theme
from proofsite.site.content import Content
from proofsite.site.own_pages import OwnFile, set_contents
from proofsite.site.placeholder import CARRIER, make_placeholder
from proofsite.site.web_settings import reset_language_links


class ThemedPages:
    """Gives our own pages their content, and every page its stamp and search box."""

    # Set once the theme has rendered the carrier.
    rendered_frame: frame.Frame

    def __init__(self, content: Content) -> None:
        self._content = content
        self._templates = content.renderer.templates

    def own_content(self, page: Page) -> str:
        """Return the content of one of our own pages. With the stamp in it, that is there under any theme."""
        body = self._content.body(self._content.pages[page.file.src_uri])
        set_contents(page, body)
        return _with_version(self._stamp(_way_to_root(page.url)) + body.html)

    def prepare(self, page: Page, context: TemplateContext, config: MkDocsConfig) -> None:
        """Ready one of our own pages for the theme."""
        page.meta.pop("draft", None)
        reset_language_links(config)
        if page.file.src_uri == CARRIER:
            make_placeholder(page, context, config, self._stamp(_way_to_root(frame.PAGE)))

    def finished(self, html: str, page: Page, config: MkDocsConfig) -> str:
        """Return a page as it is published. The placeholder is kept as the frame, and its carrier goes into that."""
        if not isinstance(page.file, OwnFile):
            return _with_version(self._adapted(html, self._stamp(_way_to_root(page.url)), config))
        html = self._adapted(html, "", config)
        if page.file.src_uri != CARRIER:
            return html
        self.rendered_frame = frame.Frame(html)
        carrier = self._content.pages[CARRIER]
        body, url = self._content.body(carrier), self._content.url(CARRIER)
        return self.rendered_frame.around(body, carrier.title, url).decode()

    def not_found_page(self, html: str, config: MkDocsConfig) -> str:
        """Return the 404 page, made to look for the id in its address."""
        html = self._adapted(html, self._stamp(not_found.ROOT), config)
        return not_found.not_found_page(_with_version(html), self._templates, config)

    def _stamp(self, root: str) -> str:
        return theme.stamp(root, self._templates, self._content.url(addresses.CHANGES))

    def _adapted(self, html: str, stamp: str, config: MkDocsConfig) -> str:
        lists_mermaid = any("mermaid" in str(script) for script in config.extra_javascript)
        has_mermaid = lists_mermaid or "material/privacy" in config.plugins
        return theme.adapted(html, self._templates, stamp, has_mermaid)


def _with_version(html: str) -> str:
    return html.replace(theme.VERSION, theme.version_of(html.encode()), 1)


def _way_to_root(url: str) -> str:
    return "../" * url.count("/")
