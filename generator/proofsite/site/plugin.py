"""The MkDocs plugin.

The few pages of the nav go through MkDocs, with our HTML for their content. All others take the fast route:
they stand in `Files` so that links to them are checked, and are written into the theme's frame at the end.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from urllib.parse import unquote

import jinja2
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import get_toc
from mkdocs.utils.templates import TemplateContext

from proofsite.docs_sync.conflicts import without_region_conflicts
from proofsite.docs_sync.markers import parse_document
from proofsite.docs_sync.regions import refreshes, without_markers
from proofsite.formats.markdown.source_pages import SourcePages
from proofsite.history.loading import is_in_git, load_published
from proofsite.model import addresses
from proofsite.model.documents import IdSpot
from proofsite.model.problems import InputError, refusal
from proofsite.model.web_addresses import refuse_malformed
from proofsite.model.wording import log_line
from proofsite.pages import escaping
from proofsite.pages.html import with_id_links
from proofsite.pages.id_marks import IdMarks, with_spots
from proofsite.pages.overview import overview
from proofsite.pages.search_index import doc_sections
from proofsite.pages.widgets import Widgets
from proofsite.pipeline import open_project
from proofsite.site import assets, frame, navigation, not_found, theme
from proofsite.site.content import Content, Request
from proofsite.site.data_files import refuse_dangling_links, withhold_data_files
from proofsite.site.fast_files import FastFile, check_anchors, replace_generated
from proofsite.site.only_copy import refuse_to_lose_history
from proofsite.site.preview import PluginPreview
from proofsite.site.web_settings import place_of, refuse_malformed_addresses, remove_user_info

_HOME = "index.md"
_FIRST = 200  # Before any other plugin copies an address.
_LAST = -200  # After Material's privacy plugin, which may have made fonts local.


class _Options(base.Config):
    previous = config_options.Optional(config_options.Type(str))


class ProofsitePlugin(BasePlugin[_Options]):
    """Adds the report to a MkDocs site. MkDocs calls its `on_` methods, in the order they stand here."""

    # Set by `proofsite build`, which then also gets our errors as they are.
    request: Request | None = None
    _preview: PluginPreview | None = None

    @contextmanager
    def _reported(self) -> Iterator[None]:
        """Turn bad input into MkDocs' own error, unless `proofsite build` is there to report it."""
        try:
            yield
        except InputError as error:
            if self.request:
                raise
            raise PluginError("\n".join(log_line(str(problem)) for problem in error.problems)) from error

    def on_startup(self, *, command: str, dirty: bool) -> None:
        """Get ready to watch the inputs. Since it has this method, MkDocs keeps one plugin for all its builds."""
        self._preview = PluginPreview(is_expected=command == "serve")

    @event_priority(_FIRST)
    def on_config(self, config: MkDocsConfig) -> MkDocsConfig:
        """Check the site's addresses, and take their secrets out."""
        with self._reported():
            refuse_malformed_addresses(config)
            if self.config.previous and "://" in self.config.previous:
                refuse_malformed(self.config.previous, place_of("plugins", config), "the plugin's `previous`")
        remove_user_info(config)
        return config

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """Read and judge everything, before MkDocs empties the site's folder."""
        with self._reported():
            request = self.request or self._own_request(config)
            if self._preview:
                self._preview.follow(request.project, config)
            if self.config.previous and not request.previous:
                previous = load_published(self.config.previous, request.project.root)
                request = replace(request, previous=previous, is_copy=is_in_git(self.config.previous))
            folder = request.replaces or Path(config.site_dir)
            refuse_to_lose_history(folder, request.project.name_of(folder), request.previous)
            self._content = Content(request, config.use_directory_urls, config.repo_url or "")
        self._docs: list[Page] = []
        self._source_pages = SourcePages(request.project)
        self._marks = IdMarks(self._content.renderer.report)
        # For each page that is a source, where its ids stand.
        self._spots: dict[str, list[IdSpot]] = {}
        config.extra_css.insert(0, f"{addresses.OWN}/{assets.STYLE_SHEET}")
        config.extra_javascript.append(f"{addresses.OWN}/{assets.SCRIPT}")

    def _own_request(self, config: MkDocsConfig) -> Request:
        project = open_project(Path(config.config_file_path).parent)
        if project.config.docs_dir and project.docs_dir != Path(config.docs_dir):
            raise refusal(project.place("docs_dir"), "mkdocs.yml has another `docs_dir`", "make the two agree")
        return Request(replace(project, docs_dir=Path(config.docs_dir)))

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        """Put the report's pages among the files, in place of the committed ones and of any data."""
        content = self._content
        with self._reported():
            refuse_dangling_links(files, content.renderer.project)
            replace_generated(files, content.pages, content.renderer.project)
            withhold_data_files(files, content.renderer.project, content.renderer.report, config, self._source_pages)
        sources = [source.page for source in content.renderer.report.sources[: navigation.MOST_SOURCES]]
        views = [addresses.TRACE, addresses.EXPLORER, addresses.FINDINGS, addresses.CHANGES]
        self._in_nav = [addresses.OVERVIEW, *sources, *[page for page in views if page in content.pages]]
        self._own = {frame.PAGE, *self._in_nav}
        if not _has_home_page(files):
            content.pages[_HOME] = overview(content.renderer, _HOME)
            self._own.add(_HOME)
        for path in sorted(self._own):
            files.append(File.generated(config, path, content="", inclusion=InclusionLevel.NOT_IN_NAV))
        self._fast = [page for page in content.pages.values() if page.path not in self._own]
        for page in self._fast:
            files.append(FastFile(page.path, config))
        # A link from the docs goes on working when its id is renamed, removed or absent.
        for page in content.old_pages:
            if page.path.startswith(f"{addresses.FOLDER}/") and page.path not in files.src_uris:
                files.append(FastFile(page.path, config))
        return files

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> Navigation:
        """Add the report's section to the nav."""
        for page in nav.pages:
            if isinstance(page.file, FastFile) and not page.title:
                known = self._content.pages.get(page.file.src_uri)
                page.title = escaping.attribute(known.title if known else page.file.name)
        section = navigation.add_report(nav, [_page_at(files, path) for path in self._in_nav])
        _page_at(files, frame.PAGE).parent = section
        if _HOME in self._own and not nav.homepage:
            nav.homepage = _page_at(files, _HOME)
        return nav

    @event_priority(50)  # Before other plugins move the lines that our errors name.
    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        """Give our own pages their titles, and fill the live regions of the others."""
        path = page.file.src_uri
        if path in self._own:
            page.meta.update(title=escaping.attribute(self._title_of(path)), search={"exclude": True}, hide=["toc"])
        with self._reported():
            if "proofsite" in markdown.lower():
                markdown = without_region_conflicts(markdown, path)
            self._source_pages.refuse_inclusion(markdown, path)
            if page.file.abs_src_path and self._source_pages.has(page.file.abs_src_path):
                return self._as_source(markdown, page, page.file.abs_src_path)
            return self._with_regions_filled(markdown, page)

    def _as_source(self, markdown: str, page: Page, file: str) -> str:
        """Return a page that a source reads without its hidden fields, and with a spot for each verdict."""
        markdown = self._source_pages.shown(file, markdown)
        spots = self._spots[page.file.src_uri] = self._source_pages.spots(file, markdown)
        return self._with_regions_filled(with_spots(markdown, spots), page)

    def _with_regions_filled(self, markdown: str, page: Page) -> str:
        if "proofsite" not in markdown.lower():
            return markdown
        regions, _ = parse_document(markdown, page.file.src_uri)
        return without_markers(markdown, refreshes(self._widgets(page), markdown, regions))

    def _title_of(self, path: str) -> str:
        if path == frame.PAGE:
            return frame.TITLE
        if path == addresses.OVERVIEW:
            return "Overview"
        return self._content.pages[path].title

    def _widgets(self, page: Page) -> Widgets:
        return Widgets(self._content.renderer, page.file.src_uri, url=unquote(page.url))

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        """Put in the content of our own pages, and link the ids in the others."""
        content, path = self._content, page.file.src_uri
        if path not in self._own:
            self._note_doc(page, html, files)
            if path in self._spots:
                html = self._marks.added_to(html, self._spots[path], self._widgets(page))
            return with_id_links(html, self._widgets(page))
        with self._reported():
            body = frame.BODY if path == frame.PAGE else content.body(content.pages[path])
        sections: Any = [{"level": 2, "id": key, "name": name, "children": []} for key, name in body.sections.items()]
        if path in (addresses.EXPLORER, addresses.TRACE):
            # Their filters are in the address, where `navigation.tracking` would put the section that is in view.
            sections = []
        page.toc = get_toc([{"level": 1, "id": "top", "name": str(page.title), "children": sections}])
        page.present_anchor_ids = {"top", *body.sections}
        # In our own content, the stamp is there under any theme.
        return self._stamp(_way_to_root(page)) + body.html

    def _note_doc(self, page: Page, html: str, files: Files) -> None:
        """Remember a hand-written page, for links to it, for search and for the check of its anchors."""
        self._docs.append(page)
        self._content.site.doc_urls[page.file.src_uri] = unquote(page.url)
        if page.links_to_anchors:
            # The anchors of these two are filters and ids, which scripts read.
            page.links_to_anchors.pop(files.src_uris[addresses.EXPLORER], None)
            page.links_to_anchors.pop(files.src_uris[addresses.GO], None)
        search = page.meta.get("search")
        is_excluded = isinstance(search, dict) and search.get("exclude")
        if not is_excluded:
            self._content.doc_sections += doc_sections(page.url, str(page.title), html)

    def on_env(self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files) -> jinja2.Environment:
        """Take out Material's search box, which fetches its whole index on every page and splits ids at punctuation."""
        assert env.loader
        env.loader = jinja2.ChoiceLoader([jinja2.DictLoader({"partials/search.html": ""}), env.loader])
        return env

    def on_template_context(
        self, context: TemplateContext, /, *, template_name: str, config: MkDocsConfig
    ) -> TemplateContext:
        """Add the fast pages to the sitemap, and leave the 404 page's root for the browser to fill in."""
        if template_name == not_found.PAGE:
            context["base_url"] = not_found.ROOT
        if template_name == "sitemap.xml" and config.site_url:
            urls = (config.site_url + self._content.url(page.path) for page in self._fast)
            fast: list[Any] = [SimpleNamespace(page={"is_link": False, "canonical_url": url}) for url in urls]
            context["pages"] = [file for file in context["pages"] if file.src_uri != frame.PAGE] + fast
        return context

    @event_priority(_LAST)
    def on_post_template(self, output_content: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        """Make the 404 page look for the id in its address."""
        if template_name != not_found.PAGE:
            return output_content
        html = self._adapted(output_content, self._stamp(not_found.ROOT), config)
        with self._reported():
            return not_found.not_found_page(_with_version(html), self._content.renderer.templates, config)

    @event_priority(_LAST)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        """Adapt a finished page, or keep it as the frame if it is the placeholder."""
        stamp = "" if page.file.src_uri in self._own else self._stamp(_way_to_root(page))
        html = self._adapted(output, stamp, config)
        if page.file.src_uri != frame.PAGE:
            return _with_version(html)
        self._frame = frame.Frame(html)
        return ""

    def _stamp(self, root: str) -> str:
        with self._reported():
            return theme.stamp(root, self._content.renderer.templates, self._content.url(addresses.CHANGES))

    def _adapted(self, html: str, stamp: str, config: MkDocsConfig) -> str:
        lists_mermaid = any("mermaid" in str(script) for script in config.extra_javascript)
        has_mermaid = lists_mermaid or "material/privacy" in config.plugins
        with self._reported():
            return theme.adapted(html, self._content.renderer.templates, stamp, has_mermaid)

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        """Write everything that bypasses MkDocs."""
        # Named by their addresses, since `a.md` and `a/README.md` may be the same one.
        pages = [os.path.splitext(page.file.dest_uri)[0] + ".md" for page in self._docs]
        with self._reported():
            check_anchors(self._docs, self._content, config)
            self._content.write(config.site_dir, self._frame, self._fast, pages)

    @event_priority(_LAST)
    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Any) -> LiveReloadServer:
        """Have `mkdocs serve` watch the data too."""
        assert self._preview
        self._preview.start(server, config)
        return server

    def on_shutdown(self) -> None:
        """Stop watching, and leave nothing for the next command of this process."""
        if self._preview:
            self._preview.stop()
        self.request = self._preview = None


def _with_version(html: str) -> str:
    return html.replace(theme.VERSION, theme.version_of(html), 1)


def _has_home_page(files: Files) -> bool:
    return any(file.dest_uri == "index.html" and not file.inclusion.is_excluded() for file in files)


def _page_at(files: Files, path: str) -> Page:
    page = files.src_uris[path].page
    assert page
    return page


def _way_to_root(page: Page) -> str:
    depth = page.url.count("/")
    return "../" * depth
