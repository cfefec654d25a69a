"""A project: its folder, its config, and the few settings that it shares with mkdocs.yml."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from proofsite.config.consistency import check_config
from proofsite.config.conversion import convert
from proofsite.config.schema import Config
from proofsite.files.text import read_text
from proofsite.files.tree import Tree
from proofsite.files.yaml_text import KeyPath, parse_yaml
from proofsite.model.problems import Place, refusal

CONFIG_FILE = "proofsite.yml"
DATA_FOLDER = "site_data"


@dataclass(frozen=True)
class Project:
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
        """Where a key stands in the config."""
        return _locate(self.config_file, self.lines, path)

    def with_docs_dir(self, docs_dir: Path) -> "Project":
        return replace(self, docs_dir=docs_dir)

    def name_of(self, path: Path) -> str:
        """A path as messages and pages show it, the same on every machine."""
        try:
            return Path(os.path.relpath(path, self.root)).as_posix()
        except ValueError:  # On another Windows drive.
            return path.name


def load_project(root: Path, config_path: Path | None = None) -> Project:
    root = Path(os.path.abspath(config_path.parent if config_path else root))
    path = root / config_path.name if config_path else _first_file(root, CONFIG_FILE, "proofsite.yaml")
    name = path.name if path else CONFIG_FILE
    lines: dict[KeyPath, int] = {}
    documents = parse_yaml(read_text(path, name), name, lines) if path else []
    if len(documents) > 1:
        raise refusal(name, "it holds several YAML documents", "remove the `---` lines between its keys")
    config = convert(documents[0] if documents else None, lambda keys: _locate(name, lines, keys))
    check_config(config, lambda *keys: _locate(name, lines, keys))
    mkdocs_file = _first_file(root, "mkdocs.yml", "mkdocs.yaml")
    site = _mkdocs_settings(mkdocs_file) if mkdocs_file else {}
    default_docs = "docs" if mkdocs_file and (root / "docs").is_dir() else "docs_src"
    return Project(
        root=root,
        config=config,
        title=config.title or "Verification report",
        docs_dir=Path(os.path.normpath(root / (config.docs_dir or site.get("docs_dir") or default_docs))),
        site_dir=Path(os.path.normpath(root / site.get("site_dir", "site"))),
        config_file=name,
        mkdocs_file=mkdocs_file,
        site_url=config.site_url or site.get("site_url", ""),
        repo_url=config.repo_url or site.get("repo_url", ""),
        lines=lines,
    )


def _locate(file: str, lines: dict[KeyPath, int], path: KeyPath) -> Place:
    known = (lines[path[:length]] for length in range(len(path), 0, -1) if path[:length] in lines)
    return Place(file, next(known, None))


def _first_file(folder: Path, *names: str) -> Path | None:
    return next((folder / name for name in names if (folder / name).is_file()), None)


def _mkdocs_settings(path: Path, depth: int = 0) -> dict[str, str]:
    """The plain top-level values. Those from `!ENV` are left out, since generated pages must not depend on them."""
    text = read_text(path, path.name)
    documents = parse_yaml(text, path.name)
    tree: dict[str, Tree] = documents[0] if documents and isinstance(documents[0], dict) else {}
    own = {key: str(value) for key, value in tree.items() if isinstance(value, str) and f"{key}: !" not in text}
    if "INHERIT" in own and depth < 10:
        return _mkdocs_settings(path.parent / own["INHERIT"], depth + 1) | own
    return own
