"""A YAML tree to the typed config. msgspec stops at its first error, so this walks its types and lists them all."""

from collections.abc import Callable
from datetime import date
from typing import Any

import msgspec
from msgspec import inspect as types

from proofsite.config.schema import Config
from proofsite.files.tree import Tree, text_of
from proofsite.files.yaml_text import KeyPath
from proofsite.model.problems import Place, Problems, choose_from, quoted

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def convert(tree: Tree, locate: Callable[[KeyPath], Place]) -> Config:
    converter = _Converter(locate)
    plain = converter.value(tree, types.type_info(Config), ())
    converter.problems.raise_any()
    return msgspec.convert(plain, Config)


class _Converter:
    def __init__(self, locate: Callable[[KeyPath], Place]) -> None:
        self.locate = locate
        self.problems = Problems()

    def value(self, tree: Tree, wanted: types.Type, path: KeyPath) -> Any:
        match wanted:
            case types.Metadata():
                return self.value(tree, wanted.type, path)
            case types.UnionType():
                fitting = [each for each in wanted.types if isinstance(each, types.DictType) == isinstance(tree, dict)]
                return None if tree is None else self.value(tree, (fitting or wanted.types)[0], path)
            case types.VarTupleType():
                entries = tree if isinstance(tree, list) else [] if tree is None else [tree]
                return [self.value(entry, wanted.item_type, (*path, index)) for index, entry in enumerate(entries)]
            case types.StructType() | types.DictType() if not isinstance(tree, dict | None):
                return self._refuse(path, f"{_name(path)} must be a mapping", "write it as `key: value` lines")
            case types.StructType() if isinstance(tree, dict | None):
                return self._section(tree or {}, wanted, path)
            case types.DictType() if isinstance(tree, dict | None):
                return {
                    self.value(key, wanted.key_type, (*path, key)): self.value(entry, wanted.value_type, (*path, key))
                    for key, entry in (tree or {}).items()
                }
        if isinstance(tree, dict | list):
            return self._refuse(path, f"{_name(path)} must be a single value", "put it in quotes if it is text")
        return self._scalar(tree, wanted, path)

    def _section(self, tree: dict[str, Tree], wanted: types.StructType, path: KeyPath) -> dict[str, Any]:
        fields = {field.encode_name: field for field in wanted.fields}
        for key in tree.keys() - fields.keys():
            self._refuse((*path, key), f"unknown key {quoted(key)}", choose_from(key, fields))
        for key, field in fields.items():
            if field.required and key not in tree:
                self._refuse(path, f"{_name(path)} has no {quoted(key)}", f"add `{key}:`")
        return {key: self.value(entry, fields[key].type, (*path, key)) for key, entry in tree.items() if key in fields}

    def _scalar(self, tree: Tree, wanted: types.Type, path: KeyPath) -> Any:
        text = text_of(tree)
        shown = f"{_name(path)} is {quoted(text)}"
        match wanted:
            case types.LiteralType():
                choices = list(map(str, wanted.values))
                if text.lower() not in choices:
                    self._refuse(path, f"unknown word {quoted(text)} in {_name(path)}", choose_from(text, choices))
                return text.lower()
            case types.BoolType():
                if text.lower() not in _BOOLEANS:
                    self._refuse(path, shown, "write true or false")
                return _BOOLEANS.get(text.lower())
            case types.IntType():
                is_count = text.isascii() and text.isdigit() and len(text) < 10
                return int(text) if is_count else self._refuse(path, shown, "write a whole number")
            case types.DateType():
                try:
                    return msgspec.convert(text, date)
                except msgspec.ValidationError:
                    return self._refuse(path, shown, "write a date as YYYY-MM-DD")
            case types.StrType() if wanted.min_length and not text:
                return self._refuse(path, f"{_name(path)} is empty", "fill it in")
        # A tab is a delimiter, not a stray space.
        return text or str(tree or "")

    def _refuse(self, path: KeyPath, problem: str, remedy: str) -> Any:
        self.problems.add(self.locate(path), problem, remedy)


def _name(path: KeyPath) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).lstrip(".") or "the file"
