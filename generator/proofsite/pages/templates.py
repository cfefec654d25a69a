"""The Jinja environment. A user's folder comes first, and `builtin/NAME` always reaches our own template."""

import traceback
from functools import cache
from pathlib import Path

import jinja2
from jinja2.compiler import CodeGenerator, Frame
from jinja2.nodes import Expr

from proofsite.config.project import Project
from proofsite.model.problems import Place, quoted, refusal
from proofsite.model.wording import plural
from proofsite.pages import escaping


class _EscapingOnce(CodeGenerator):
    """`finalize` has escaped every value, and Jinja's own pass over the result would be a tenth of a large build."""

    def _output_child_pre(self, node: Expr, frame: Frame, finalize: CodeGenerator._FinalizeInfo) -> None:
        self.write(f"({finalize.src}")


class Templates:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._folder = project.root / project.config.templates if project.config.templates else None
        builtin = jinja2.PackageLoader("proofsite_templates", "")
        loaders: list[jinja2.BaseLoader] = [builtin, jinja2.PrefixLoader({"builtin": builtin})]
        if self._folder:
            if not self._folder.is_dir():
                problem = f"there is no folder {quoted(project.config.templates)}"
                raise refusal(project.place("templates"), problem, "create it, or remove `templates:`")
            loaders.insert(0, jinja2.FileSystemLoader(self._folder, encoding="utf-8-sig"))
            _refuse_misplaced(project.config.templates, loaders[0].list_templates(), builtin.list_templates())
        self._environment = jinja2.Environment(
            loader=jinja2.ChoiceLoader(loaders),
            autoescape=True,
            finalize=escaping.finalize,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
            # The optimiser finds little here, and compiling is much of a small check.
            optimized=False,
        )
        self._environment.filters.update(name=escaping.name, code=escaping.code, attribute=escaping.attribute)
        self._environment.filters.update(plural=plural)
        self._environment.code_generator_class = _EscapingOnce
        self._template = cache(self._load)

    def _load(self, name: str) -> jinja2.Template:
        template = self._environment.get_template(name)
        # Each render copies these, which is far quicker from a dict than from Jinja's ChainMap.
        template.globals = dict(template.globals)
        return template

    def render(self, name: str, context: dict[str, object]) -> str:
        try:
            return self._template(name).render(context)
        except Exception as error:
            if place := self._place_in_users_folder(error):
                raise refusal(
                    place, f"this template fails ({error})", "see Templates in the manual for its names"
                ) from error
            raise

    def _place_in_users_folder(self, error: Exception) -> Place | None:
        """Jinja rewrites tracebacks so that they point into templates."""
        if self._folder is None:
            return None
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if Path(frame.filename).is_relative_to(self._folder)]
        if own:
            return Place(self._project.name_of(Path(own[-1].filename)), own[-1].lineno)
        is_theirs = isinstance(error, UnicodeError | jinja2.TemplateError)
        return Place(self._project.name_of(self._folder)) if is_theirs else None


def _refuse_misplaced(folder: str, own: list[str], builtin: list[str]) -> None:
    for name in own:
        if meant := next((each for each in builtin if each.endswith(f"/{name}") and each.startswith("pages/")), None):
            raise refusal(f"{folder}/{name}", "here it replaces no template", f"move it to {folder}/{meant}")
