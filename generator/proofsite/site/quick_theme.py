"""A theme whose files are listed without its icons.

MkDocs lists every file of a theme to find those to copy, and then drops the hidden ones. Material has over ten
thousand icons in a hidden folder, which took a tenth of a second in every build.
"""

import os
from pathlib import Path

import jinja2
from mkdocs.theme import Theme


class _Loader(jinja2.FileSystemLoader):
    """Loads any template, and lists those that are in no hidden folder."""

    def list_templates(self) -> list[str]:
        names: set[str] = set()
        for top in self.searchpath:
            for folder, subfolders, files in os.walk(top):
                subfolders[:] = [name for name in subfolders if not name.startswith(".")]
                start = Path(folder).relative_to(top)
                names.update((start / name).as_posix() for name in files)
        return sorted(names)


class _QuickTheme(Theme):
    def get_env(self) -> jinja2.Environment:
        environment = super().get_env()
        environment.loader = _Loader(self.dirs)
        return environment


def quick(theme: Theme) -> Theme:
    """Return a theme with the same settings as one that was just loaded."""
    settings = {**theme, "locale": str(theme.locale)}
    return _QuickTheme(custom_dir=theme.custom_dir, static_templates=theme.static_templates, **settings)
