"""The MkDocs plugin.

The few pages of the nav go through MkDocs, with our HTML for their content. All others take the fast route:
they stand in `Files` so that links to them are checked, and are written into the theme's frame at the end.

No step depends on where mkdocs.yml lists the plugin: each that must come before or after others has a priority.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jinja2
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils.templates import TemplateContext

from proofsite.formats.markdown.source_pages import SourcePages
from proofsite.model import addresses
from proofsite.model.problems import InputError
from proofsite.model.web_addresses import refuse_malformed
from proofsite.model.wording import log_line
from proofsite.pages.page import Page as ReportPage
from proofsite.site import assets, not_found, report_nav, sitemap
from proofsite.site.compiling import compiling_ahead
from proofsite.site.content import Content, Request
from proofsite.site.data_files import DataFiles
from proofsite.site.doc_pages import DocPages
from proofsite.site.earlier_pages import remove_earlier_pages
from proofsite.site.fast_files import check_anchors
from proofsite.site.only_copy import refuse_to_lose_history
from proofsite.site.other_plugins import others_change_theme, others_read_site
from proofsite.site.own_pages import OwnFile
from proofsite.site.plugin_request import follow_title, request_of, with_previous
from proofsite.site.report_files import ReportFiles
from proofsite.site.themed_pages import ThemedPages
from proofsite.site.web_settings import place_of, refuse_malformed_addresses, remove_user_info

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

    from proofsite.site.preview import PluginPreview

# By MkDocs' convention, a plugin that must be first has 100, a late one -50, and one that must be last -100.
_FIRST = 200
_BEFORE_THE_LAST = -90
_LAST = -200


class _Options(base.Config):
    previous = config_options.Optional(config_options.Type(str))


class ProofsitePlugin(BasePlugin[_Options]):
    """Adds the report to a MkDocs site. MkDocs calls its hooks in the order they stand here."""

    # Set by `proofsite build`, which then also gets our errors as they are.
    request: Request | None = None
    _preview: PluginPreview | None = None
    # The builds under way. A plugin may start one for each further language, at the end of the first.
    _builds = 0

    def __init__(self) -> None:
        # What ends when the builds do.
        self._resources = ExitStack()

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
        self._preview = _new_preview(is_expected=True) if command == "serve" else None

    @event_priority(_FIRST)
    def on_config(self, config: MkDocsConfig) -> MkDocsConfig:
        """Check the site's addresses, and take their secrets out before any other plugin copies them."""
        with self._reported():
            refuse_malformed_addresses(config)
            if self.config.previous and "://" in self.config.previous:
                refuse_malformed(self.config.previous, place_of("plugins", config), "the plugin's `previous`")
        remove_user_info(config)
        # A plugin may put a copy in its place.
        self._docs_dir = Path(config.docs_dir)
        return config

    @event_priority(_LAST)  # Another plugin or a hook may fetch or make the data.
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """Read and judge everything, before MkDocs empties the site's folder."""
        if not self._builds:
            with self._reported():
                self._read(config)
        self._builds += 1
        style_sheet, script = f"{addresses.OWN}/{assets.STYLE_SHEET}", f"{addresses.OWN}/{assets.SCRIPT}"
        if style_sheet not in config.extra_css:
            config.extra_css.insert(0, style_sheet)
        if script not in config.extra_javascript:
            config.extra_javascript.append(script)

    def _read(self, config: MkDocsConfig) -> None:
        request = self.request or request_of(config, self._docs_dir)
        if self._preview:
            self._preview.follow(request.project, config)
        follow_title(config, request.project)
        request = with_previous(request, self.config.previous)
        folder = request.replaces or Path(config.site_dir)
        refuse_to_lose_history(folder, request.project.name_of(folder), request.previous)
        self._is_theme_plain = not others_change_theme(self, config)
        if request.compiled is None:
            ahead = compiling_ahead(request.project, config if self._is_theme_plain else None)
            request = replace(request, compiled=self._resources.enter_context(ahead))
        self._content = Content(request, config.use_directory_urls, config.repo_url or "")
        source_pages = SourcePages(request.project)
        self._data_files = DataFiles(request.project, self._content.renderer.report, config, source_pages)
        self._docs = DocPages(self._content, source_pages)
        self._themed = ThemedPages(self._content)
        self._report = ReportFiles(self._content, self._data_files)
        self._resources.callback(self._report.close)

    @event_priority(_FIRST)
    def _announce_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        if self._builds == 1:
            remove_earlier_pages(Path(config.site_dir))
        with self._reported():
            self._report.announce(files, config)

    @event_priority(_BEFORE_THE_LAST)
    def _leave_only_overview(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._report.leave_only_overview(files, config)

    @event_priority(_LAST)
    def _complete_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        with self._reported():
            self._report.complete(files, config, is_first_build=self._builds == 1)

    on_files = CombinedEvent(_announce_files, _leave_only_overview, _complete_files)

    @event_priority(_FIRST)
    def _offer_overview(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        report_nav.offer_overview(nav, files, config)

    @event_priority(_BEFORE_THE_LAST)
    def _add_section(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        """Add the report's section once the nav is arranged, and before its titles are translated."""
        self._section = report_nav.add_section(nav, files, config, self._report)

    @event_priority(_LAST)
    def _finish_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        if self._section:
            report_nav.keep_section(nav, self._section)
        if self._builds == 1:
            carrier = self._report.render(files, config)
            carrier.parent = self._section

    on_nav = CombinedEvent(_offer_overview, _add_section, _finish_nav)

    @event_priority(50)  # Before other plugins move the lines that our errors name.
    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        """Give our own pages their titles, and fill the live regions of the others."""
        if isinstance(page.file, OwnFile):
            # A feed leaves out drafts. It would announce these pages as new with every build.
            page.meta.update(title=self._report.title_of(page.file), search={"exclude": True}, hide=["toc"], draft=True)
            return markdown
        with self._reported():
            return self._docs.markdown(markdown, page, self._data_files.origin_of(page.file))

    @event_priority(_FIRST)  # Other plugins then read, or print, the real content.
    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        """Put in the content of our own pages, and link the ids in the others."""
        with self._reported():
            if not isinstance(page.file, OwnFile):
                return self._docs.html(html, page)
            return self._themed.own_content(page)

    def on_env(self, env: jinja2.Environment, /, *, config: MkDocsConfig, files: Files) -> jinja2.Environment:
        """Take out Material's search box, which fetches its whole index on every page and splits ids at punctuation."""
        assert env.loader
        env.loader = jinja2.ChoiceLoader([jinja2.DictLoader({"partials/search.html": ""}), env.loader])
        if self._is_theme_plain:
            env.bytecode_cache = self._content.site.compiled
        return env

    @event_priority(_LAST)
    def on_template_context(
        self, context: TemplateContext, /, *, template_name: str, config: MkDocsConfig
    ) -> TemplateContext:
        """Keep our own pages from being in the sitemap twice, and leave the 404 page's root to the browser."""
        if template_name == not_found.PAGE:
            # A copy, since another plugin may keep this context to render a page of its own.
            context = context.copy()
            context["base_url"] = not_found.ROOT
        if template_name == sitemap.TEMPLATE:
            context["pages"] = [file for file in context["pages"] if not isinstance(file, OwnFile)]
        return context

    @event_priority(_LAST)
    def on_post_template(self, output_content: str, /, *, template_name: str, config: MkDocsConfig) -> str:
        """Add the report to the sitemap, and make the 404 page look for the id in its address."""
        if template_name == sitemap.TEMPLATE and config.site_url:
            return sitemap.with_pages(output_content, config.site_url, map(self._content.url, self._content.pages))
        if template_name != not_found.PAGE:
            return output_content
        with self._reported():
            return self._themed.not_found_page(output_content, config)

    @event_priority(_LAST)
    def on_page_context(
        self, context: TemplateContext, /, *, page: Page, config: MkDocsConfig, nav: Navigation
    ) -> TemplateContext:
        """Ready our own pages for the theme, now that other plugins have indexed them."""
        if isinstance(page.file, OwnFile):
            with self._reported():
                self._themed.prepare(page, context, config)
        return context

    @event_priority(_LAST)  # After Material's privacy plugin, which may have made fonts local.
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        """Adapt a finished page."""
        with self._reported():
            return self._themed.finished(output, page, config)

    def _write(self, *, config: MkDocsConfig) -> None:
        """Write everything that bypasses MkDocs."""
        if self._builds == 1:
            self._docs_written = self._docs.paths()
            with self._reported():
                self._write_content(self._report.fast_pages(), config)

    def _write_content(self, pages: list[ReportPage], config: MkDocsConfig) -> None:
        is_read = others_read_site(self, config)
        self._content.write(config.site_dir, self._themed.rendered_frame, pages, self._docs.paths(), is_read)

    @event_priority(_LAST)
    def _finish(self, *, config: MkDocsConfig) -> None:
        """End a build. The first ends last, and adds the pages of any others to the search and the history."""
        self._builds -= 1
        if self._builds:
            return
        with self._resources, self._reported():
            check_anchors(self._docs.pages, self._content, config)
            if self._docs.paths() != self._docs_written:
                self._write_content([], config)

    on_post_build = CombinedEvent(_write, _finish)

    def on_build_error(self, *, error: Exception) -> None:
        """End all builds."""
        self._end_builds()

    def _end_builds(self) -> None:
        self._resources.close()
        self._builds = 0

    @event_priority(_LAST)
    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, builder: Any) -> LiveReloadServer:
        """Have `mkdocs serve` watch the data too."""
        self._preview = self._preview or _new_preview(is_expected=False)
        build = server.builder

        def build_afresh() -> None:
            # MkDocs tells us nothing when a plugin ends a build with `sys.exit`.
            self._end_builds()
            build()

        server.builder = build_afresh
        self._preview.start(server, config)
        return server

    def on_shutdown(self) -> None:
        """Stop watching, and leave nothing for the next command of this process."""
        if self._preview:
            self._preview.stop()
        self.request = self._preview = None
        self._end_builds()


def _new_preview(is_expected: bool) -> PluginPreview:
    from proofsite.site.preview import PluginPreview  # MkDocs' server is slow to import, and a build has no use for it.

    return PluginPreview(is_expected)
