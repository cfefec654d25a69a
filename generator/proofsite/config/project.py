"""A project: its folder, its config, and the few settings that it shares with mkdocs.yml."""

import os
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from proofsite.config.consistency import check_config
from proofsite.config.conversion import convert
from proofsite.config.schema import Config
from proofsite.config.sources import SourceTypes
from proofsite.files.data_file import relative_name
from proofsite.files.text import read_text
from proofsite.files.tree import Tree
from proofsite.files.yaml_text import KeyPath, parse_yaml
from proofsite.model.problems import Place, refusal

CONFIG_FILE = "proofsite.yml"
DATA_FOLDER = "site_data"

_MOST_INHERITED = 10


@dataclass(frozen=True)
class Project:
    """A folder with a checked config."""

    root: Path
    config: Config
    title: str
    docs_dir: Path
    site_dir: Path
    config_file: str = CONFIG_FILE
    mkdocs_file: Path | None = None
    site_url: str = ""
    repo_url: str = ""
    lines: dict[KeyPath, int] = field(default_factory=dict)

    def place(self, *path: str | int) -> Place:
        """Return where a key stands in the config."""
        return _locate(self.config_file, self.lines, path)

    def name_of(self, path: Path) -> str:
        """Return a path as messages and pages show it, the same on every machine."""
        return relative_name(self.root, path)


def load_project(root: Path, config_path: Path | None, source_types: SourceTypes) -> Project:
    """Read the project in `root`, or else the one whose config is at `config_path`. It need have no config."""
    if config_path:
        root = Path(os.path.abspath(config_path.parent))
        config_path = root / config_path.name
    else:
        root = Path(os.path.abspath(root))
        config_path = _first_file(root, CONFIG_FILE, "proofsite.yaml")
    name = config_path.name if config_path else CONFIG_FILE
    lines: dict[KeyPath, int] = {}
    locate = partial(_locate, name, lines)
    config = convert(_config_tree(config_path, lines), source_types, locate)
    check_config(config, source_types, locate)
    mkdocs_file = _first_file(root, "mkdocs.yml", "mkdocs.yaml")
    site = _mkdocs_settings(mkdocs_file) if mkdocs_file else {}
    docs = config.docs_dir or site.get("docs_dir") or _default_docs(root, mkdocs_file)
    return Project(
        root=root,
        config=config,
        title=config.title or "Verification report",
        docs_dir=Path(os.path.normpath(root / docs)),
        site_dir=Path(os.path.normpath(root / site.get("site_dir", "site"))),
        config_file=name,
        mkdocs_file=mkdocs_file,
        site_url=config.site_url or site.get("site_url", ""),
        repo_url=config.repo_url or site.get("repo_url", ""),
        lines=lines,
    )


def _config_tree(path: Path | None, lines: dict[KeyPath, int]) -> Tree:
    if path is None:
        return None
    documents = parse_yaml(read_text(path, path.name), path.name, lines)
    if len(documents) > 1:
        raise refusal(path.name, "it holds several YAML documents", "remove the `---` lines between its keys")
    return documents[0] if documents else None


def _default_docs(root: Path, mkdocs_file: Path | None) -> str:
    if mkdocs_file and (root / "docs").is_dir():
        return "docs"
    return "docs_src"


def _locate(file: str, lines: dict[KeyPath, int], path: KeyPath) -> Place:
    """Return the line of a key or, if it is not written, of the nearest key above it."""
    while path and path not in lines:
        path = path[:-1]
    if not path:
        return Place(file)
    return Place(file, lines[path])


def _first_file(folder: Path, *names: str) -> Path | None:
    for name in names:
        if (folder / name).is_file():
            return folder / name
    return None


def _mkdocs_settings(path: Path, depth: int = 0) -> dict[str, str]:
    """Return the plain top-level values. Those from `!ENV` are left out: generated pages must not depend on them."""
    text = read_text(path, path.name)
    documents = parse_yaml(text, path.name)
    if not documents or not isinstance(documents[0], dict):
        return {}
    settings = {}
    for key, value in documents[0].items():
        if isinstance(value, str) and f"{key}: !" not in text:
            settings[key] = str(value)
    if "INHERIT" in settings and depth < _MOST_INHERITED:
        return _mkdocs_settings(path.parent / settings["INHERIT"], depth + 1) | settings
    return settings
