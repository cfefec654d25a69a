"""A project: its folder, its config, and the few settings that it shares with mkdocs.yml."""

import os
import posixpath
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from proofsite.config.consistency import check_config
from proofsite.config.conversion import convert
from proofsite.config.mkdocs_settings import MkDocsSettings, read_mkdocs_settings
from proofsite.config.schema import Config
from proofsite.config.sources import ClaimOptions, SourceTypes
from proofsite.files.data_file import relative_name
from proofsite.files.text import is_dangling, read_text
from proofsite.files.tree import Tree, name_key
from proofsite.files.yaml_text import KeyPath, parse_yaml
from proofsite.model import addresses
from proofsite.model.problems import Place, Problems, refusal
from proofsite.model.web_addresses import refuse_malformed, site_root

CONFIG_FILE = "proofsite.yml"
DATA_FOLDER = "site_data"
DEFAULT_TITLE = "Verification report"
_CONFIG_FILES = (CONFIG_FILE, "proofsite.yaml")
_MKDOCS_FILES = ("mkdocs.yml", "mkdocs.yaml")
SETTINGS_FILES = (*_CONFIG_FILES, *_MKDOCS_FILES)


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
    directory_urls: bool = True

    def address_of(self, path: str) -> str:
        """Return the published address of a page or file below the docs folder, or nothing with no `site_url`."""
        if not self.site_url:
            return ""
        if path.endswith(".md"):
            path = addresses.url_of(path, self.directory_urls)
        return f"{self.site_url.removesuffix('/')}/{path}"

    def place(self, *path: str | int) -> Place:
        """Return where a key stands in the config."""
        return _locate(self.config_file, self.lines, path)

    def max_proof_age(self, source: str) -> int:
        """Return after how many days the proof of a source's claims is stale."""
        options = self.config.sources.get(source)
        if isinstance(options, ClaimOptions) and options.max_proof_age is not None:
            return options.max_proof_age
        return self.config.max_proof_age

    @property
    def labels(self) -> dict[str, str]:
        """The label of each source that has one, on one line."""
        labels = {name: " ".join(options.label.split()) for name, options in self.config.sources.items()}
        return {name: label for name, label in labels.items() if label}

    @property
    def has_optional_sources(self) -> bool:
        """Whether any source may be absent, and so have its results carried."""
        return any(options.optional for options in self.config.sources.values())

    @property
    def hidden_fields(self) -> tuple[str, ...]:
        """The `name_key` of every field that any `hide_fields` of the config names."""
        hidden = list(self.config.hide_fields)
        for options in self.config.sources.values():
            hidden += options.with_built_in_names(self.config.hide_fields + options.hide_fields)
        return tuple(sorted(set(map(name_key, hidden))))

    def hides(self, *fields: str) -> bool:
        """Tell whether any `hide_fields` of the config names one of some fields."""
        return not set(self.hidden_fields).isdisjoint(map(name_key, fields))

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
        config_path = _first_file(root, *_CONFIG_FILES)
    name = config_path.name if config_path else CONFIG_FILE
    lines: dict[KeyPath, int] = {}
    locate = partial(_locate, name, lines)
    config = convert(_config_tree(config_path, lines), source_types, locate)
    check_config(config, source_types, locate)
    config = replace(config, site_url=site_root(config.site_url), repo_url=site_root(config.repo_url))
    mkdocs_file = _first_file(root, *_MKDOCS_FILES)
    site = read_mkdocs_settings(mkdocs_file)
    site_url, repo_url = _mkdocs_addresses(site)
    docs = config.docs_dir or site.values.get("docs_dir") or _default_docs(root, mkdocs_file)
    return Project(
        root=root,
        config=config,
        title=config.title or DEFAULT_TITLE,
        docs_dir=Path(os.path.normpath(root / docs)),
        site_dir=Path(os.path.normpath(root / site.values.get("site_dir", "site"))),
        config_file=name,
        mkdocs_file=mkdocs_file,
        site_url=config.site_url or site_url,
        repo_url=config.repo_url or repo_url,
        lines=lines,
        directory_urls=site.values.get("use_directory_urls", "").lower() not in ("false", "no", "off"),
    )


def signs_of_project(config: str) -> tuple[str, str]:
    """Return the paths that show a project to be there, given that of its config. It may have data alone."""
    return config, posixpath.join(posixpath.dirname(config), DATA_FOLDER)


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
        # A dangling link is refused when it is read. To go on with no config would show what that hides.
        if (folder / name).is_file() or is_dangling(folder / name):
            return folder / name
    return None


def _mkdocs_addresses(settings: MkDocsSettings) -> tuple[str, str]:
    """Return the `site_url` and `repo_url` of mkdocs.yml as they may be published. A malformed one is refused."""
    urls = {key: settings.values.get(key, "").strip() for key in ("site_url", "repo_url")}
    problems = Problems()
    for key, address in urls.items():
        if address:
            with problems.gathered():
                refuse_malformed(address, settings.places[key], f"`{key}`")
    problems.raise_any()
    return site_root(urls["site_url"]), site_root(urls["repo_url"])
