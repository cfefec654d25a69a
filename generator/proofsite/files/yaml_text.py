"""YAML in which every scalar stays text. It is built from PyYAML's events, so that limits apply as it is read."""

from dataclasses import dataclass, field

import yaml

from proofsite.files import limits
from proofsite.files.tree import Bare, Tree
from proofsite.model.problems import Place, quoted, refusal

KeyPath = tuple[str | int, ...]

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NULLS = ("", "~", "null", "Null", "NULL")
_MERGE = "<<"


@dataclass
class _Node:
    value: Tree
    anchor: str | None = None
    # What it would come to with every alias written out.
    size: int = 1
    depth: int = 0
    # The key that waits for its value, in an open mapping.
    key: str | None = None


@dataclass
class _Builder:
    file: str
    max_size: int
    lines: dict[KeyPath, int] | None
    documents: list[Tree] = field(default_factory=list)
    open_nodes: list[_Node] = field(default_factory=list)
    anchors: dict[str, _Node] = field(default_factory=dict)
    line: int = 1

    def take(self, event: yaml.Event) -> None:
        self.line = event.start_mark.line + 1 if event.start_mark else self.line
        if isinstance(event, yaml.ScalarEvent):
            self._scalar(event)
        elif isinstance(event, yaml.CollectionStartEvent):
            self._note_line()
            self.open_nodes.append(_Node({} if isinstance(event, yaml.MappingStartEvent) else [], event.anchor))
            if len(self.open_nodes) > limits.MAX_DEPTH:
                raise limits.too_deep(self.place)
        elif isinstance(event, yaml.CollectionEndEvent):
            self._attach(self._merged(self.open_nodes.pop()))
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise refusal(self.place, f"the alias *{event.anchor} has no anchor above it", "quote it if it is text")
            self._attach(self.anchors[event.anchor])

    @property
    def place(self) -> Place:
        return Place(self.file, self.line)

    def _scalar(self, event: yaml.ScalarEvent) -> None:
        parent = self.open_nodes[-1] if self.open_nodes else None
        is_key = parent is not None and isinstance(parent.value, dict) and parent.key is None
        value: Tree = event.value
        if not (is_key or event.style or event.tag):
            value = None if event.value in _NULLS else Bare(event.value)
        self._note_line()
        self._attach(_Node(value, event.anchor, size=len(event.value) + 1))
        self._note_line(only_key=True)

    def _note_line(self, only_key: bool = False) -> None:
        if self.lines is None or not self.open_nodes or (only_key and self.open_nodes[-1].key is None):
            return
        path = [len(node.value) if isinstance(node.value, list) else node.key for node in self.open_nodes]
        self.lines.setdefault(tuple(step for step in path if step is not None), self.line)

    def _attach(self, node: _Node) -> None:
        if node.anchor:
            self.anchors[node.anchor] = node
        if not self.open_nodes:
            self.documents.append(node.value)
            return
        parent = self.open_nodes[-1]
        parent.size += node.size
        parent.depth = max(parent.depth, node.depth + 1)
        if parent.size > self.max_size:
            raise refusal(self.place, "its aliases expand far beyond the size of the file", "write the values out")
        if parent.depth > limits.MAX_DEPTH:
            raise limits.too_deep(self.place)
        if isinstance(parent.value, list):
            parent.value.append(node.value)
        elif isinstance(parent.value, dict) and parent.key is not None:
            parent.value[parent.key], parent.key = node.value, None
        elif isinstance(parent.value, dict):
            parent.key = self._new_key(node.value, parent.value)

    def _new_key(self, key: Tree, mapping: dict[str, Tree]) -> str:
        if not isinstance(key, str):
            raise refusal(self.place, "a key here is not text", "put the key in quotes")
        if key in mapping:
            raise refusal(self.place, f"the key {quoted(key)} is repeated in one mapping", "keep only the right one")
        return str(key)

    def _merged(self, node: _Node) -> _Node:
        if isinstance(node.value, dict) and _MERGE in node.value:
            bases = node.value.pop(_MERGE)
            for base in bases if isinstance(bases, list) else [bases]:
                if not isinstance(base, dict):
                    raise refusal(self.place, "`<<` merges something that is not a mapping", "give it an alias of one")
                node.value.update({key: value for key, value in base.items() if key not in node.value})
        return node


def parse_yaml(text: str, file: str, lines: dict[KeyPath, int] | None = None) -> list[Tree]:
    """Each document that isn't empty. `lines` receives the line of every key and list entry."""
    builder = _Builder(file, min(limits.MAX_BYTES, 1_000_000 + 50 * len(text)), lines)
    try:
        for event in yaml.parse(text, Loader=_LOADER):
            builder.take(event)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
        place = Place(file, mark.line + 1 if mark else builder.line)
        if "nesting depth" in cause:  # libyaml looks ahead, and so may meet its own limit first.
            raise limits.too_deep(place) from error
        remedy = "indent with spaces, not tabs, and quote text that holds `: ` or starts with punctuation"
        raise refusal(place, f"this is not valid YAML ({cause})", remedy) from error
    return [document for document in builder.documents if document is not None]
