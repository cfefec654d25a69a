"""The fields of an item by any of their names, for a team's own rules and for the filters and columns of regions."""

from collections.abc import Sequence
from functools import cached_property

from proofsite.files.tree import name_key
from proofsite.kinds.catalog import KINDS, kind_named
from proofsite.model.facts import Fields
from proofsite.model.problems import Place, choose_from, quoted, refusal
from proofsite.model.report import JudgedItem, Source


class ItemValues:
    """Gives the fields of one source's items, by their `name_key`."""

    def __init__(self, source: Source, sees_hidden: bool) -> None:
        self._source = source
        self._sees_hidden = sees_hidden
        self._kind = kind_named(source.kind)
        self._aliases = _aliases(source)

    def of(self, item: JudgedItem) -> Fields:
        """Return an item's fields. A real field wins over a pair in the notes, and over an alias."""
        values = {name_key(name): value for name, value in self._named(item).items()}
        by_alias = {alias: values.get(name_key(role), "") for alias, role in self._aliases.items()}
        return by_alias | values

    def role_of(self, name: str) -> str:
        """Return the `name_key` of the field that a name stands for."""
        key = name_key(name)
        return key if key in self._names else name_key(self._aliases.get(key, key))

    def refuse_unknown(self, name: str, place: Place, others: Sequence[str] = ()) -> None:
        """Refuse a field that no item has: a filter on it would count nothing, and so never fail."""
        if self._source.presence == "present" and self.role_of(name) not in self._names:
            choices = [*others, *self._names.values()]
            raise refusal(
                place, f"no item of {self._source.name} has a field {quoted(name)}", choose_from(name, choices)
            )

    def _named(self, item: JudgedItem) -> dict[str, str]:
        whole = item.unhidden() if self._sees_hidden else item
        named = {name.removeprefix("notes."): text for name, text in whole.fields.items() if name.startswith("notes.")}
        named |= self._kind.values_in_results(whole)
        named |= self._kind.values_of(whole, item.layers)
        named |= {"id": item.id, "group": item.group, "status": item.status, "verdict": item.verdict}
        if item.ruling.basis:
            named["basis"] = item.ruling.basis
        return named

    @cached_property
    def _names(self) -> dict[str, str]:
        names = dict.fromkeys(("id", "group", "status", "verdict", "title", "basis", *self._kind.field_names), "")
        hidden: set[str] = set()
        for item in self._source.items:
            names |= self._named(item)
            for fact in () if self._sees_hidden else (item, *item.results):
                if fact.originals and (fact is item or self._source.has_tests):
                    hidden |= fact.originals.known.keys() - fact.known.keys()
        return {name_key(name): name for name in names if name not in hidden}


def entries_of(text: str) -> list[str]:
    """Return what a field's value is compared by. A list has one entry on each line, and fits by any of them."""
    if "\n" in text:
        return [text, *text.split("\n")]
    return [text] if text else []


def _aliases(source: Source) -> Fields:
    """Return the other names for an item's fields: the built-in ones, and a mapping's columns."""
    aliases: dict[str, str] = {}
    for kind in KINDS:
        aliases |= kind.aliases
    if source.mapped:
        for role, columns in source.vocabulary.columns.items():
            aliases["".join(columns)] = role
    return {name_key(name): role for name, role in aliases.items() if name}
