"""The site's style sheet and scripts. Those that every page needs are joined, so that it asks for two files."""

from collections.abc import Iterator
from importlib import resources

STYLE_SHEET = "site.css"
SCRIPT = "site.js"

# In the order in which they are joined. A later one may use, or overrule, an earlier one.
_STYLES = ("base", "overview", "navigation", "map", "matrix", "explorer", "search", "go")
_SCRIPTS = ("core", "stamp", "copy_link", "navigation", "items", "search", "near_misses", "lookup", "guess_note", "go")
_LOADED_ON_DEMAND = ("explorer.js", "trace.js")


def asset_files() -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of each style sheet and script."""
    yield STYLE_SHEET, b"\n".join(_read(f"styles/{name}.css") for name in _STYLES)
    yield SCRIPT, b"\n".join(_read(f"scripts/{name}.js") for name in _SCRIPTS)
    for name in _LOADED_ON_DEMAND:
        yield name, _read(name)


def _read(name: str) -> bytes:
    return resources.files("proofsite_templates").joinpath(f"assets/{name}").read_bytes()
