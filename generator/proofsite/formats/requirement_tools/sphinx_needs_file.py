"""A `needs.json`: its current version, which fields are links, and the needs that those reach."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from proofsite.files.data_file import DataFile
from proofsite.files.tree import Tree, is_nested, text_of
from proofsite.formats.requirement_tools.tool_records import as_list
from proofsite.model.problems import Place, choose_from, quoted, refusal

Need = dict[str, Tree]

BACK = "_back"
# The lists that every need has, and that hold no links.
_PLAIN_LISTS = ("tags", "sections", "constraints")
_WRITE_AGAIN = "write the file again with `sphinx-build -b needs`"


def is_needs_file(tree: Tree) -> bool:
    """Tell whether a tree has versions with needs. A project with no needs has no version."""
    versions = _mapping(tree).get("versions")
    if not isinstance(versions, dict):
        return False
    if not versions:
        return {"current_version", "project"} <= _mapping(tree).keys()
    return any("needs" in _mapping(version) for version in versions.values())


class NeedsFile:
    """The needs of a file's current version, with the defaults that were left out of it."""

    def __init__(self, file: DataFile) -> None:
        self._file = file
        version = _current_version(file)
        self._schema = _mapping(_mapping(version.get("needs_schema")).get("properties"))
        self.needs = dict(self._needs_in(version.get("needs")))

    def _needs_in(self, needs: Tree) -> Iterator[tuple[str, Need]]:
        if not isinstance(needs, dict):
            raise refusal(self._file.name, "its current version has no object of `needs`", _WRITE_AGAIN)
        defaults = {}
        for name, field in self._schema.items():
            if "default" in _mapping(field):
                defaults[name] = _mapping(field)["default"]
        for key, need in needs.items():
            if not isinstance(need, dict):
                raise refusal(self._file.name, f"the need {quoted(key)} is not an object", _WRITE_AGAIN)
            yield key, defaults | {"id": key} | need

    def type_of(self, field: str) -> str:
        """Return what the schema calls a field: `core`, `extra`, `links` or `backlinks`. Old files have no schema."""
        return text_of(_mapping(self._schema.get(field)).get("field_type"))

    @cached_property
    def link_types(self) -> list[str]:
        """The fields that hold links. With no schema, those have a twin for backlinks, or name a need."""
        names = {"links", "parent_needs"}
        names.update(name for name in self._schema if self.type_of(name) == "links")
        for need in self.needs.values():
            for name, value in need.items():
                if name in names or name in _PLAIN_LISTS or name.endswith(BACK) or not isinstance(value, list):
                    continue
                if not self.type_of(name) and (name + BACK in need or any(map(self._need_named, value))):
                    names.add(name)
        return sorted(names)

    def targets(self, need: Need, link_type: str) -> list[str]:
        """Return the ids that a need's links of one type reach."""
        links = as_list(need.get(link_type))
        if any(map(is_nested, links)):
            place = Place(self._file.name, None, f"id {quoted(text_of(need['id']))}")
            raise refusal(place, f"`{link_type}` is not a list of ids", _WRITE_AGAIN)
        ids = []
        for link in filter(None, map(text_of, links)):
            # A live link to a need that is not in this file is parted as sphinx-needs parts it.
            elsewhere = _address_in(link)
            if need.get("has_dead_links") is not True:
                elsewhere = elsewhere.partition(".")[0]
            ids.append(self._need_named(link) or elsewhere or link)
        return list(dict.fromkeys(ids))

    def with_open_parts(self, link_types: Sequence[str]) -> set[str]:
        """Return the needs that links of some types reach only by parts, and not by all of those."""
        if not any(need.get("parts") for need in self.needs.values()):
            return set()
        links = [link for need in self.needs.values() for name in link_types for link in as_list(need.get(name))]
        reached = {_address_in(text_of(link)) for link in links}
        found = set()
        for name, need in self.needs.items():
            parts = {f"{name}.{part}" for part in _mapping(need.get("parts"))}
            if name not in reached and not parts.isdisjoint(reached) and not parts <= reached:
                found.add(name)
        return found

    def _need_named(self, link: Tree) -> str:
        """Return the need of this file that `ID` or `ID.part` names, if any. An id may have dots of its own."""
        address = _address_in(text_of(link))
        for name in (address, address.rpartition(".")[0], address.partition(".")[0]):
            if name in self.needs:
                return name
        return ""


def _address_in(link: str) -> str:
    """Return a link without its `[condition]`."""
    return link.partition("[")[0].strip()


def _current_version(file: DataFile) -> dict[str, Tree]:
    tree = _mapping(file.tree)
    versions = tree.get("versions")
    if not isinstance(versions, dict):
        raise refusal(file.name, "it has no `versions`, so it is not from sphinx-needs", _WRITE_AGAIN)
    if not versions:
        return {"needs": {}}
    if "current_version" not in tree and len(versions) == 1:
        return _mapping(*versions.values())
    current = text_of(tree.get("current_version"))
    if current not in versions:
        problem = f"its `current_version` is {quoted(current)}, and it has no needs of that version"
        raise refusal(file.name, problem, choose_from(current, versions))
    return _mapping(versions[current])


def _mapping(tree: Tree) -> dict[str, Tree]:
    if isinstance(tree, dict):
        return tree
    return {}
