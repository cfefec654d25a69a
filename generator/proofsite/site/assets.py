"""The site's style sheet and scripts. Those that every page needs are joined, so that it asks for two files."""

from collections.abc import Iterator
from importlib import resources

STYLE_SHEET = "site.css"
SCRIPT = "site.js"

# In the order in which they are joined. A later one may use, or overrule, an earlier one.
_STYLES = ("base", "stamp", "overview", "navigation", "map", "matrix", "explorer", "search", "go")
_SHARED_SCRIPTS = ("core", "data", "text", "items", "words", "ranking", "view")
_SCRIPTS = (*_SHARED_SCRIPTS, "stamp", "copy_link", "navigation", "search", "near_misses", "lookup", "guess_note", "go")
_LOADED_ON_DEMAND = {
    "explorer.js": ("explorer/filters.js", "explorer/controls.js", "explorer/table.js", "explorer/page.js"),
    "trace.js": ("trace.js",),
}


def asset_files() -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of each style sheet and script."""
    yield STYLE_SHEET, b"\n".join(_read(f"styles/{name}.css") for name in _STYLES)
    yield SCRIPT, b"\n".join(_read(f"scripts/{name}.js") for name in _SCRIPTS)
    for name, parts in _LOADED_ON_DEMAND.items():
        yield name, b"\n".join(map(_read, parts))


def _read(name: str) -> bytes:
    return resources.files("proofsite_templates").joinpath(f"assets/{name}").read_bytes()
