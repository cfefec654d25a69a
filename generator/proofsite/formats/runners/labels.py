"""The tags and the environment that a test has from its own categories and properties, and from its suites'."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from proofsite.files.tree import name_key
from proofsite.formats.runners.junit_properties import SORTS_OF_TAG
from proofsite.model import tags

# NUnit 3 and xUnit write a category as a property. By `name_key`.
_CATEGORY_KEYS = ("category", "testcategory")

_key_of = lru_cache(maxsize=1024)(name_key)


class Labels(NamedTuple):
    """What a suite or a test says, on top of what the suites around it say."""

    # The field that the source names for the environment.
    environment_field: str
    environment: str = ""
    tags: tuple[tuple[str, str], ...] = ()

    def with_categories(self, categories: Iterable[str]) -> "Labels":
        """Return them with some free tags."""
        return self._with_tags([tag for text in categories if text.strip() for tag in _free_tags(text)])

    def with_properties(self, properties: Iterable[tuple[str, str]]) -> "Labels":
        """Return them with those of some names and values that are tags or tell the environment."""
        properties = list(properties)
        found: list[tuple[str, str]] = []
        for name, value in properties:
            key = _key_of(name)
            if key in SORTS_OF_TAG and value.strip():
                found.append((SORTS_OF_TAG[key], value))
            elif key in _CATEGORY_KEYS and value.strip():
                found += _free_tags(value)
        return self._with_tags(found).with_environment(properties)

    def with_environment(self, fields: Iterable[tuple[str, str]]) -> "Labels":
        """Return them with the environment that one of some names and values tells."""
        if self.environment_field:
            for name, value in fields:
                if _key_of(name) == _key_of(self.environment_field) and value.strip():
                    return self._replace(environment=value.strip())
        return self

    def _with_tags(self, more: list[tuple[str, str]]) -> "Labels":
        if not more:
            return self
        return self._replace(tags=tuple(dict.fromkeys([*self.tags, *more])))


@lru_cache(maxsize=4096)
def _free_tags(text: str) -> tuple[tuple[str, str], ...]:
    return tuple(tags.of_runner(text))
