"""Compiling templates on a second core while the first reads the data.

Jinja finds compiled code by a hash of its template, and compiles whatever it does not find. So this only saves time.
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import jinja2
from jinja2.bccache import Bucket
from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from proofsite.config.project import Project
from proofsite.files.workers import in_background
from proofsite.pages.templates import Templates

# The folders of the templates that every site uses.
_FOLDERS = ("pages/", "overview/", "parts/", "theme/")


class CompiledTemplates(jinja2.FileSystemBytecodeCache):
    """A folder of compiled templates, in which ours and the theme's stay apart."""

    def get_bucket(self, environment: jinja2.Environment, name: str, filename: str | None, source: str) -> Bucket:
        """Find a template's code. Both may load one file of a team's, and the code differs, since only ours escape."""
        return super().get_bucket(environment, f"{environment.autoescape}:{name}", filename, source)


@contextmanager
def compiling_ahead(project: Project, theme_of: MkDocsConfig | None) -> Iterator[jinja2.BytecodeCache]:
    """Yield a cache that fills with our templates, and with a theme's if one is given. It ends with the block."""
    with tempfile.TemporaryDirectory(prefix="proofsite-") as folder:
        cache = CompiledTemplates(folder)

        def compile_all() -> None:
            # The theme is needed last. So with little data, the build compiles ours itself while this does the theme.
            if theme_of:
                _compile_theme(theme_of, cache)
            Templates(project, cache).compile(_FOLDERS)

        with in_background(compile_all):
            yield cache


def _compile_theme(config: MkDocsConfig, cache: jinja2.BytecodeCache) -> None:
    """Render an empty page, which takes just those of the theme's many templates that its settings call for."""
    environment = config.theme.get_env()
    environment.bytecode_cache = cache
    page = Page("", File("index.md", config.docs_dir, config.site_dir, config.use_directory_urls), config)
    page.content = ""
    environment.get_template("main.html").render(get_context(Navigation([], []), [], config, page))
