"""A YAML tree to the typed config. msgspec stops at its first error, so this walks its types and lists them all."""

from collections.abc import Callable, Iterable
from datetime import date
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect as types

from proofsite.config.schema import Config
from proofsite.config.sections import NEEDS_VALUE, Section
from proofsite.config.sources import FORMAT_OPTIONS, SourceOptions, SourceType, SourceTypes
from proofsite.files.tree import Tree, is_nested, text_of
from proofsite.files.yaml_text import KeyPath
from proofsite.model.problems import Place, Problems, choose_from, quoted

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_MOST_DIGITS = 9

_Keys = dict[str, types.Field]


def convert(tree: Tree, source_types: SourceTypes, locate: Callable[[KeyPath], Place]) -> Config:
    """Return the config that a tree describes, or raise every problem with its keys and their types."""
    converter = _Converter(source_types, locate)
    config: Config = converter.section(tree, Config, ())
    converter.problems.raise_any()
    return config


class _Converter:
    """Each method returns a value of the wanted type, or notes a problem and returns None."""

    def __init__(self, source_types: SourceTypes, locate: Callable[[KeyPath], Place]) -> None:
        self._source_types = source_types
        self._locate = locate
        self.problems = Problems()

    def section(self, tree: Tree, wanted: type[Section], path: KeyPath) -> Any:
        """Convert a mapping with fixed keys."""
        mapping = self._mapping(tree, path)
        if mapping is None:
            return None
        if wanted is SourceOptions:
            return self._source(mapping, path)
        self._refuse_unknown(mapping, _keys_of(wanted), path)
        return self._build(mapping, wanted, path)

    def _build(self, mapping: dict[str, Tree], wanted: type[Section], path: KeyPath) -> Any:
        """Make a section from those keys of a mapping that are its own."""
        values = {}
        for key, field in _keys_of(wanted).items():
            if key in mapping:
                values[field.name] = self._value(mapping[key], field.type, (*path, key))
            elif field.required:
                self._refuse(path, f"{_name(path)} has no {quoted(key)}", f"add `{key}:`")
                values[field.name] = None
        return wanted(**values)

    def _source(self, mapping: dict[str, Tree], path: KeyPath) -> Any:
        """Convert a source to the options of its kind, with those of that kind's formats inside."""
        keys_of_kinds = {kind: _keys_of_source(source_type) for kind, source_type in self._source_types.items()}
        kind = self._kind_in(mapping, path)
        if kind is None:
            options = self._build(mapping, SourceOptions, path)
        else:
            source_type = self._source_types[kind]
            extras = tuple(self._build(mapping, section, path) for section in source_type.format_options)
            options = self._build(mapping, source_type.options, path)
            options = msgspec.structs.replace(options, kind=kind, format_options=extras)
            self._refuse_keys_of_other_kinds(mapping, kind, keys_of_kinds, path)
        all_keys: _Keys = {}
        for keys in keys_of_kinds.values():
            all_keys |= keys
        self._refuse_unknown(mapping, all_keys, path)
        return options

    def _kind_in(self, mapping: dict[str, Tree], path: KeyPath) -> str | None:
        if "kind" not in mapping or is_nested(mapping["kind"]):
            return None
        return self._word(text_of(mapping["kind"]), list(self._source_types), (*path, "kind"))

    def _refuse_keys_of_other_kinds(
        self, mapping: dict[str, Tree], kind: str, keys_of_kinds: dict[str, _Keys], path: KeyPath
    ) -> None:
        for key in sorted(mapping.keys() - keys_of_kinds[kind].keys()):
            owners = [other for other, keys in keys_of_kinds.items() if key in keys]
            if owners and not _is_blank(mapping[key]):
                remedy = f"remove it, or use the kind {' or '.join(owners)}"
                self._refuse((*path, key), f"`{key}` does not apply to a {kind} source", remedy)

    def _refuse_unknown(self, mapping: dict[str, Tree], known: Iterable[str], path: KeyPath) -> None:
        for key in mapping:
            if key not in known:
                self._refuse((*path, key), f"unknown key {quoted(key)}", choose_from(key, known))

    def _value(self, tree: Tree, wanted: types.Type, path: KeyPath) -> Any:
        if _lacks_value(tree, wanted):
            remedy = "fill it in, and put it in quotes if it starts with `#`, which YAML takes for a comment"
            return self._refuse(path, f"{_name(path)} is empty", remedy)
        match wanted:
            case types.Metadata():
                return self._value(tree, wanted.type, path)
            case types.UnionType():
                return self._one_of(tree, wanted.types, path)
            case types.VarTupleType():
                return self._list(tree, wanted.item_type, path)
            case types.StructType() if issubclass(wanted.cls, Section):
                return self.section(tree, wanted.cls, path)
            case types.DictType():
                return self._dict(tree, wanted, path)
        if is_nested(tree):
            return self._refuse(path, f"{_name(path)} must be a single value", "put it in quotes if it is text")
        return self._scalar(tree, wanted, path)

    def _one_of(self, tree: Tree, choices: tuple[types.Type, ...], path: KeyPath) -> Any:
        if tree is None:
            return None
        if any(isinstance(choice, types.BoolType) for choice in choices):
            return self._boolean_or_word(tree, choices, path)
        for choice in choices:
            if isinstance(choice, types.DictType) == isinstance(tree, dict):
                return self._value(tree, choice, path)
        return self._value(tree, choices[0], path)

    def _boolean_or_word(self, tree: Tree, choices: tuple[types.Type, ...], path: KeyPath) -> Any:
        words = [str(word) for choice in choices if isinstance(choice, types.LiteralType) for word in choice.values]
        text = "" if is_nested(tree) else text_of(tree)
        value = text.lower() if text.lower() in words else _BOOLEANS.get(text.lower())
        return self._checked(value, text, path, f"write true, false or {' or '.join(words)}")

    def _list(self, tree: Tree, wanted: types.Type, path: KeyPath) -> tuple[Any, ...]:
        if tree is None:
            return ()
        if not isinstance(tree, list):  # One value may stand for a list of one.
            tree = [tree]
        return tuple(self._value(entry, wanted, (*path, index)) for index, entry in enumerate(tree))

    def _dict(self, tree: Tree, wanted: types.DictType, path: KeyPath) -> dict[Any, Any]:
        mapping = self._mapping(tree, path) or {}
        values = {}
        for key, entry in mapping.items():
            name = self._value(key, wanted.key_type, (*path, key))
            values[name] = self._value(entry, wanted.value_type, (*path, key))
        return values

    def _mapping(self, tree: Tree, path: KeyPath) -> dict[str, Tree] | None:
        if tree is None:
            return {}
        if isinstance(tree, dict):
            return tree
        self._refuse(path, f"{_name(path)} must be a mapping", "write it as `key: value` lines")
        return None

    def _scalar(self, tree: Tree, wanted: types.Type, path: KeyPath) -> Any:
        text = text_of(tree)
        match wanted:
            case types.LiteralType():
                return self._word(text, list(map(str, wanted.values)), path)
            case types.BoolType():
                return self._checked(_BOOLEANS.get(text.lower()), text, path, "write true or false")
            case types.IntType():
                return self._checked(_count_in(text), text, path, "write a whole number")
            case types.DateType():
                return self._checked(_date_in(text), text, path, "write a date as YYYY-MM-DD")
        # A tab is a delimiter, not a stray space.
        return text or str(tree or "")

    def _word(self, text: str, choices: list[str], path: KeyPath) -> str | None:
        if text.lower() in choices:
            return text.lower()
        self._refuse(path, f"unknown word {quoted(text)} in {_name(path)}", choose_from(text, choices))
        return None

    def _checked(self, value: object, text: str, path: KeyPath, remedy: str) -> object:
        if value is None:
            self._refuse(path, f"{_name(path)} is {quoted(text)}", remedy)
        return value

    def _refuse(self, path: KeyPath, problem: str, remedy: str) -> Any:
        self.problems.add(self._locate(path), problem, remedy)


@cache
def _keys_of(section: type[Section]) -> _Keys:
    description = types.type_info(section)
    assert isinstance(description, types.StructType)
    return {field.encode_name: field for field in description.fields if field.name != FORMAT_OPTIONS}


def _keys_of_source(source_type: SourceType) -> _Keys:
    keys = dict(_keys_of(source_type.options))
    for section in source_type.format_options:
        keys |= _keys_of(section)
    return keys


def _lacks_value(tree: Tree, wanted: types.Type) -> bool:
    """Tell whether a key or list entry is blank where its type does not allow that."""
    match wanted:
        case types.Metadata():
            return tree is None and wanted.extra == NEEDS_VALUE.extra
        case types.StrType():
            return bool(wanted.min_length) and not text_of(tree)
        case types.VarTupleType():
            return bool(wanted.min_length) and tree == []
    return False


def _is_blank(tree: Tree) -> bool:
    if isinstance(tree, dict):
        return all(map(_is_blank, tree.values()))
    return not tree


def _count_in(text: str) -> int | None:
    if text.isascii() and text.isdigit() and len(text) <= _MOST_DIGITS:
        return int(text)
    return None


def _date_in(text: str) -> date | None:
    try:
        return msgspec.convert(text, date)
    except msgspec.ValidationError:
        return None


def _name(path: KeyPath) -> str:
    """Write a path as in `waivers[0].until`."""
    name = ""
    for step in path:
        if isinstance(step, int):
            name += f"[{step}]"
        else:
            name += f".{step}"
    return name.lstrip(".") or "the file"
