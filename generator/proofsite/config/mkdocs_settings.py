"""The top-level settings of mkdocs.yml, read without MkDocs."""

from pathlib import Path
from typing import NamedTuple

import yaml

from proofsite.files.text import read_text
from proofsite.files.tree import Tree
from proofsite.files.yaml_text import KeyPath, parse_yaml
from proofsite.model.problems import Place

_MOST_INHERITED = 10


class MkDocsSettings(NamedTuple):
    """What mkdocs.yml and the files that it inherits from say."""

    # Only plain text. Values from `!ENV` are left out: generated pages must not depend on them.
    values: dict[str, str]
    # Where each key stands, whatever its value is.
    places: dict[str, Place]
    # The names under `plugins`, but for those that are turned off.
    plugins: list[str]


def read_mkdocs_settings(path: Path | None, depth: int = 0) -> MkDocsSettings:
    """Return the settings in a file, or none if there is no file."""
    settings = MkDocsSettings({}, {}, [])
    if path is None:
        return settings
    text = read_text(path, path.name)
    lines: dict[KeyPath, int] = {}
    documents = parse_yaml(text, path.name, lines)
    if not documents or not isinstance(documents[0], dict):
        return settings
    tagged = _tagged_keys(text)
    for key, value in documents[0].items():
        settings.places[key] = Place(path.name, lines.get((key,)))
        if isinstance(value, str) and key not in tagged:
            settings.values[key] = str(value)
    plugins = documents[0].get("plugins")
    settings.plugins.extend(_names_in(plugins))
    if "INHERIT" not in settings.values or depth >= _MOST_INHERITED:
        return settings
    inherited = read_mkdocs_settings(path.parent / settings.values["INHERIT"], depth + 1)
    # MkDocs merges a mapping with the inherited one, and replaces a list.
    if not isinstance(plugins, list):
        settings.plugins.extend(inherited.plugins)
    return MkDocsSettings(inherited.values | settings.values, inherited.places | settings.places, settings.plugins)


def _names_in(plugins: Tree) -> list[str]:
    """Return the names in a list or a mapping of plugins, each of which may have options."""
    if isinstance(plugins, list):
        return [name for entry in plugins for name in _names_in(entry)]
    if isinstance(plugins, dict):
        return [name for name, options in plugins.items() if not _is_turned_off(options)]
    return [str(plugins)] if plugins else []


def _is_turned_off(options: Tree) -> bool:
    return isinstance(options, dict) and str(options.get("enabled")).lower() in ("false", "no", "off")


def _tagged_keys(text: str) -> set[str]:
    """Return the top-level keys whose values have a tag such as `!ENV`."""
    top = next(yaml.compose_all(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)))
    if not isinstance(top, yaml.MappingNode):
        return set()
    return {key.value for key, value in top.value if value.tag.startswith("!")}
