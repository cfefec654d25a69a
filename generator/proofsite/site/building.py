"""Running MkDocs: on the team's mkdocs.yml if there is one, and on ours if not."""

import html
import io
import logging
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import replace
from functools import partial
from importlib import resources
from pathlib import Path

import jinja2
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException

from proofsite.config.project import Project
from proofsite.files.safe_writes import exclusively, replacing_folder
from proofsite.model.problems import Place, refusal
from proofsite.pages.badges import STAMP_SCRIPT
from proofsite.site.content import Request
from proofsite.site.earlier_site import write_beside
from proofsite.site.other_plugins import others_change_theme
from proofsite.site.plugin import ProofsitePlugin
from proofsite.site.quick_theme import quick
from proofsite.site.web_settings import refuse_malformed_addresses


def replace_site(request: Request, folder: Path, **overrides: object) -> None:
    """Build beside `folder`, and swap the result in only once it is whole."""
    with exclusively(folder):
        _refuse_foreign(request.project, folder)
        with replacing_folder(folder) as new:
            write_bulk = request.write_bulk or partial(write_beside, folder)
            build_into(replace(request, replaces=folder, write_bulk=write_bulk), new, **overrides)


def _refuse_foreign(project: Project, folder: Path) -> None:
    remedy = "remove it yourself, or choose another folder with --site-dir"
    if folder.is_symlink():
        raise refusal(project.name_of(folder), "this is a symbolic link, which is never replaced", remedy)
    if any(own.resolve().is_relative_to(folder.resolve()) for own in (project.root, project.docs_dir)):
        raise refusal(project.name_of(folder), "the project's own files are in this folder", "choose another")
    is_ours = (folder / STAMP_SCRIPT).is_file() and not (folder / ".git").exists()
    holds_something = folder.is_file() or (folder.exists() and any(folder.iterdir()))
    if holds_something and not is_ours:
        raise refusal(project.name_of(folder), "proofsite did not build all of this, so it will not replace it", remedy)


def build_into(request: Request, folder: Path, **overrides: object) -> None:
    """Run MkDocs with our plugin. `overrides` are settings of mkdocs.yml."""
    project = request.project
    # Extensions such as snippets look for their files from the current folder.
    with tempfile.TemporaryDirectory() as no_docs, chdir(project.root), _mkdocs_errors(project):
        docs = project.docs_dir if project.docs_dir.is_dir() else no_docs
        if request.offline:
            overrides |= {"use_directory_urls": False, "site_url": ""}
        config = _load(project, docs_dir=str(docs), site_dir=str(folder), **overrides)
        if request.offline:
            # Instant navigation fetches pages, which a page opened from disk may not do.
            features = config.theme.get("features") or ()
            config.theme["features"] = [feature for feature in features if "instant" not in feature]
        plugin = _plugin_in(config)
        plugin.request = request
        if not others_change_theme(plugin, config):
            config.theme = quick(config.theme)
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build(config)
        finally:
            config.plugins.on_shutdown()


def _plugin_in(config: MkDocsConfig) -> ProofsitePlugin:
    """Return our plugin, which is added if mkdocs.yml does not list it."""
    if "proofsite" not in config.plugins:
        added = ProofsitePlugin()
        added.load_config({})
        config.plugins["proofsite"] = added
    plugin = config.plugins["proofsite"]
    assert isinstance(plugin, ProofsitePlugin)
    return plugin


def _load(project: Project, **overrides: object) -> MkDocsConfig:
    os.environ["NO_MKDOCS_2_WARNING"] = "1"
    settings = {"site_url": project.config.site_url or None, "repo_url": project.config.repo_url or None, **overrides}
    if project.mkdocs_file:
        _check_addresses(project.mkdocs_file)
        return load_config(str(project.mkdocs_file), config_file_path=None, **settings)
    ours = resources.files("proofsite_templates").joinpath("starters/mkdocs.yml").read_bytes()
    path = str(project.root / "mkdocs.yml")
    return load_config(io.BytesIO(ours), config_file_path=path, site_name=html.escape(project.title), **settings)


def _check_addresses(mkdocs_file: Path) -> None:
    """Refuse a malformed address from `!ENV` before MkDocs validates it, which ends in a traceback for some."""
    unvalidated = MkDocsConfig(config_file_path=str(mkdocs_file))
    with mkdocs_file.open("rb") as stream:
        unvalidated.load_file(stream)
    refuse_malformed_addresses(unvalidated)


@contextmanager
def _mkdocs_errors(project: Project) -> Iterator[None]:
    """Print MkDocs' warnings, and turn its errors into ours."""
    logger = logging.getLogger("mkdocs")
    handler = logging.StreamHandler(sys.stderr)
    handler.setLevel(logging.WARNING)
    handler.setFormatter(logging.Formatter("mkdocs: %(message)s"))
    logger.addHandler(handler)
    place = project.mkdocs_file.name if project.mkdocs_file else project.name_of(project.docs_dir)
    try:
        yield
    except (MkDocsException, UnicodeError) as error:
        raise refusal(place, f"MkDocs stopped ({error})", "mend what it reports above") from error
    except jinja2.TemplateError as error:
        where = Place(getattr(error, "name", None) or place, getattr(error, "lineno", None))
        raise refusal(where, f"a template of the theme fails ({error})", "mend it") from error
    finally:
        logger.removeHandler(handler)
