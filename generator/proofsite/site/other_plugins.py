"""What the other plugins and hooks of a build take part in. We take a short cut only where none would notice."""

from collections.abc import Collection

from mkdocs.config.defaults import MkDocsConfig

# These only write an index of their own.
_SEARCH = ("search", "material/search")


def others_read_site(own: object, config: MkDocsConfig) -> bool:
    """Tell whether another plugin may look at the site's folder once that is written, say to compress it."""
    return _others_handle(("on_post_build", "on_shutdown"), own, config)


def others_change_theme(own: object, config: MkDocsConfig) -> bool:
    """Tell whether another plugin may change how the theme's templates are compiled."""
    return _others_handle(("on_env",), own, config)


def _others_handle(events: Collection[str], own: object, config: MkDocsConfig) -> bool:
    for name, plugin in config.plugins.items():
        if plugin is not own and name not in _SEARCH and any(hasattr(plugin, event) for event in events):
            return True
    return False
