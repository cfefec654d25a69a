"""The Jinja environment. A user's folder comes first, and `builtin/NAME` always reaches our own template."""

import traceback
from collections.abc import MutableMapping
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

from proofsite.config.project import Project
from proofsite.kinds.catalog import KINDS
from proofsite.model.problems import Place, quoted, refusal
from proofsite.model.wording import plural, word_or_empty
from proofsite.pages import escaping
from proofsite.pages.glossary import glossary


class _Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Return a template's globals as a dict. Each render and import goes through them, and a ChainMap is slow."""
        return {**self.globals, **(d or {})}


class Templates:
    """The built-in templates and those of each kind, under a project's own."""

    def __init__(self, project: Project, compiled: jinja2.BytecodeCache | None = None) -> None:
        self._project = project
        self._folder = project.root / project.config.templates if project.config.templates else None
        self._environment = _Environment(
            loader=self._loader(),
            autoescape=True,
            finalize=escaping.finalize,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            bytecode_cache=compiled,
            # With no limit, the cache is a plain dict, and takes no lock at each `include`.
            cache_size=-1,
            # The optimiser finds little here, and compiling is much of a small check.
            optimized=False,
        )
        self._environment.filters.update(
            name=escaping.name,
            code=escaping.code,
            attribute=escaping.attribute,
            anchor=escaping.anchor_of,
            plural=plural,
            glossary=glossary,
            with_code=escaping.with_code,
            or_empty=word_or_empty,
        )
        self._template = cache(self._environment.get_template)

    def render(self, name: str, context: dict[str, object]) -> str:
        """Render a template. A fault in one of the user's own is bad input, and names its line."""
        try:
            return self._template(name).render(context)
        except Exception as error:
            place = self._place_in_users_folder(error)
            if place is None:
                raise
            remedy = "see Templates in the manual for its names"
            raise refusal(place, f"this template fails ({error})", remedy) from error

    def compile(self, folders: tuple[str, ...]) -> None:
        """Compile the templates in some folders now, and not when they are first used."""
        for name in self._environment.list_templates(filter_func=lambda name: name.startswith(folders)):
            self._template(name)

    def _loader(self) -> jinja2.BaseLoader:
        packages = [jinja2.PackageLoader("proofsite_templates", "")]
        packages += [jinja2.PackageLoader(kind.templates) for kind in KINDS if kind.templates]
        builtin = jinja2.ChoiceLoader(packages)
        loaders: list[jinja2.BaseLoader] = [builtin, jinja2.PrefixLoader({"builtin": builtin})]
        if self._folder:
            name = self._project.config.templates
            if not self._folder.is_dir():
                place = self._project.place("templates")
                raise refusal(place, f"there is no folder {quoted(name)}", "create it, or remove `templates:`")
            own = jinja2.FileSystemLoader(self._folder, encoding="utf-8-sig")
            _refuse_misplaced(name, own.list_templates(), builtin.list_templates())
            loaders.insert(0, own)
        return jinja2.ChoiceLoader(loaders)

    def _place_in_users_folder(self, error: Exception) -> Place | None:
        """Return the user's template that an error came from. Jinja rewrites tracebacks to point into templates."""
        if self._folder is None:
            return None
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename).is_relative_to(self._folder)]
        if own:
            return Place(self._project.name_of(Path(own[-1].filename)), own[-1].lineno)
        if isinstance(error, UnicodeError | jinja2.TemplateError):
            return Place(self._project.name_of(self._folder))
        return None


def _refuse_misplaced(folder: str, own: list[str], builtin: list[str]) -> None:
    for name in own:
        if f"pages/{name}" in builtin:
            raise refusal(f"{folder}/{name}", "here it replaces no template", f"move it to {folder}/pages/{name}")
