"""sphinx-needs: the `needs.json` that its builder writes."""

from collections.abc import Sequence

from msgspec.structs import replace

from proofsite.config.sections import Texts
from proofsite.config.sources import FormatOptions
from proofsite.files.data_file import DataFile
from proofsite.files.layout import Layout, Records
from proofsite.files.lines import tree_lines
from proofsite.files.records import as_records
from proofsite.files.tree import Tree, name_key, text_of
from proofsite.formats.format import Format, Sample
from proofsite.formats.requirement_tools.sphinx_needs_file import BACK, Need, NeedsFile, is_needs_file
from proofsite.formats.requirement_tools.sphinx_needs_results import with_result
from proofsite.formats.requirement_tools.tool_records import is_like_parents, parents_column, with_own_fields
from proofsite.kinds.claims.words import OWN
from proofsite.kinds.reader import SourceReader
from proofsite.kinds.requirements.options import FIELDS, RequirementsOptions
from proofsite.kinds.requirements.rows import CHILD_LEFT_OUT, PART_WITHOUT_CHILD
from proofsite.model.problems import choose_from, quoted

# The link from a nested need to the one around it.
_NESTED_IN = "parent_needs"
# Those of sphinx-needs' own fields that say something to a reader.
_SHOWN = ("type", "tags", "section_name", "external_url")
# The rest, for the files that have no schema to tell them from a team's own.
# fmt: off
_INTERNAL = frozenset([
    "arch", "collapse", "constraints", "constraints_error", "constraints_passed", "constraints_results", "content_id",
    "content_node", "delete", "docname", "doctype", "external_css", "full_title", "has_dead_links",
    "has_forbidden_dead_links", "hidden", "hide", "hide_status", "hide_tags", "id", "id_complete", "id_parent",
    "is_external", "is_import", "is_modified", "is_need", "is_part", "jinja_content", "layout", "lineno",
    "lineno_content", "modifications", "parent_need", "parts", "post_content", "post_template", "pre_content",
    "pre_template", "sections", "signature", "status", "style", "target_id", "target_node", "template", "title",
    "type_color", "type_name", "type_prefix", "type_style",
])
# fmt: on
_BUILT_IN = ("id", "group", "title", "status", "text")
_BUILT_IN_KEYS = frozenset(map(name_key, (*_BUILT_IN, *FIELDS)))


class NeedsOptions(FormatOptions, frozen=True, kw_only=True):
    """The key that says which types of link are parents. With it, the other types are only shown."""

    parent_links: Texts | None = None


class _NeedReader:
    """Gives the needs of one file their built-in names."""

    def __init__(self, reader: SourceReader, file: NeedsFile, layout: Layout) -> None:
        self._file = file
        self._layout = layout
        self._column = parents_column(reader)
        self._read_columns = set(reader.options.of_kind(RequirementsOptions).fields.values())
        listed = reader.options.of_format(NeedsOptions).parent_links
        self._parent_types = _parent_types(listed, self._column)
        self._with_open_parts = file.with_open_parts(self._parent_types)
        self._outer_parents: dict[str, set[str]] = {}
        others = [name for name in file.link_types if name not in (*self._parent_types, _NESTED_IN)]
        self._other_types = {name: self._shown_as(name) for name in others}
        # The types that the config says nothing of. Each may hold parents.
        self.unread_links: Texts = ()
        if listed is None:
            self.unread_links = tuple(self._other_types[name] for name in others if name not in self._read_columns)

    def _shown_as(self, link_type: str) -> str:
        """Return the field for a type of link. One that is called `covers` holds no globs."""
        if link_type in self._read_columns:
            return link_type
        if name_key(link_type) in _BUILT_IN_KEYS or is_like_parents(link_type):
            return OWN + link_type
        return link_type

    def values_of(self, need: Need) -> dict[str, Tree]:
        """Return a need's built-in fields, and those of the team."""
        text_key = "content" if "content" in need else "description"
        own = {name: value for name, value in need.items() if self._is_passed_on(name, value)}
        own = with_result(own | {text_key: need.get(text_key)}, text_key)
        text = own[text_key] if self._layout.reads(text_key) else own.pop(text_key)
        for link_type, name in self._other_types.items():
            if targets := self._file.targets(need, link_type):
                own[name] = list(targets)
        built_in: dict[str, Tree] = {
            "id": need["id"],
            "group": need.get("docname"),
            "title": need.get("full_title") or need.get("title"),
            "status": need.get("status"),
            "text": text,
            self._column: list(self._parents_of(need)),
        }
        own.pop(self._column, None)
        return with_own_fields(built_in, own)

    def gaps_of(self, need: Need, all_ids: set[str]) -> Texts:
        """Return the flags for what a need's children do not cover. Its backlinks name those that a filter left out."""
        gaps = []
        if text_of(need["id"]) in self._with_open_parts:
            gaps.append(PART_WITHOUT_CHILD)
        children = [child for name in self._parent_types for child in self._file.targets(need, name + BACK)]
        if not all_ids.issuperset(children):
            gaps.append(CHILD_LEFT_OUT)
        return tuple(gaps)

    def _is_passed_on(self, name: str, value: Tree) -> bool:
        if name in ("id", "title", "status") or name in self._file.link_types:
            return False
        if name in self._read_columns or (name in self._layout.names and name not in _BUILT_IN):
            return True
        if value in (None, "", [], {}):
            return False
        if name in _SHOWN or (name == "constraints_passed" and value is False):
            return True
        if field_type := self._file.type_of(name):
            return field_type == "extra" and name != "hidden"
        return name not in _INTERNAL and not name.endswith(BACK)

    def _parents_of(self, need: Need) -> list[str]:
        parents = self._linked_parents(need)
        for outer in self._file.targets(need, _NESTED_IN) or self._file.targets(need, "parent_need"):
            # Where the outer need links to the inner one, that link says which is the parent.
            if text_of(need["id"]) not in self._parents_of_outer(outer):
                parents.append(outer)
        return parents

    def _linked_parents(self, need: Need) -> list[str]:
        parents = []
        for link_type in self._parent_types:
            parents += self._file.targets(need, link_type)
        return parents

    def _parents_of_outer(self, outer: str) -> set[str]:
        if outer not in self._outer_parents:
            self._outer_parents[outer] = set(self._linked_parents(self._file.needs.get(outer, {})))
        return self._outer_parents[outer]


def _parent_types(listed: Texts | None, column: str) -> Texts:
    """Return the fields whose links are parents: those that the config names, or else `links`."""
    if listed is None and column == "parents":
        return "links", column
    return *(listed or ()), column


def _recognises(sample: Sample) -> bool:
    return is_needs_file(sample.tree)


def _records(reader: SourceReader, files: Sequence[DataFile], layout: Layout) -> dict[DataFile, Records]:
    needs_files = {}
    for file in files:
        with reader.problems.gathered():
            needs_files[file] = NeedsFile(file)
    _refuse_unknown_types(reader, list(needs_files.values()))
    all_ids = {name for needs_file in needs_files.values() for name in needs_file.needs}
    records = {}
    for file, needs_file in needs_files.items():
        need_reader = _NeedReader(reader, needs_file, layout)
        with reader.problems.gathered():
            needs = sorted(needs_file.needs.values(), key=_position)
            trees: list[Tree] = [need_reader.values_of(need) for need in needs]
            rows = as_records(trees, file.name, layout, tree_lines(file, ("id",)), "need")
            records[file] = Records(
                [
                    replace(row, unread_links=need_reader.unread_links, flags=need_reader.gaps_of(need, all_ids))
                    for row, need in zip(rows, needs, strict=True)
                ]
            )
    return records


def _refuse_unknown_types(reader: SourceReader, files: Sequence[NeedsFile]) -> None:
    """Refuse a type of link that the config names and no file has. A slip would leave its links unread."""
    if not any(file.needs for file in files):
        return
    link_types = sorted({name for file in files for name in file.link_types})
    for name in reader.options.of_format(NeedsOptions).parent_links or ():
        if name not in link_types:
            problem = f"the needs have no type of link {quoted(name)}"
            reader.problems.add(reader.place("parent_links"), problem, choose_from(name, link_types))
    column = parents_column(reader)
    is_a_field = any(column in need for file in files for need in file.needs.values())
    if column not in ("parents", *link_types) and not is_a_field:
        problem = f"the needs have no field {quoted(column)}"
        reader.problems.add(reader.place("fields"), problem, choose_from(column, link_types))


def _position(need: Need) -> tuple[str, int, str, str]:
    """Return what puts needs in the order of their documents. The file has them in the order of their ids."""
    line = text_of(need.get("lineno"))
    return text_of(need.get("docname")), len(line), line, text_of(need["id"])


FORMAT = Format(
    name="sphinx-needs",
    written_as=".json",
    kind="requirements",
    recognises=_recognises,
    joint_records=_records,
    options=NeedsOptions,
)
