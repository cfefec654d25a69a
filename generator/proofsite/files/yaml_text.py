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

    @property
    def awaits_key(self) -> bool:
        """Whether the next scalar is a key of this node."""
        return isinstance(self.value, dict) and self.key is None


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
        """Add one of the parser's events to the documents."""
        if event.start_mark:
            self.line = event.start_mark.line + 1
        if isinstance(event, yaml.ScalarEvent):
            self._scalar(event)
        elif isinstance(event, yaml.CollectionStartEvent):
            self._open(event)
        elif isinstance(event, yaml.CollectionEndEvent):
            self._attach(self._merged(self.open_nodes.pop()))
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise refusal(self.place, f"the alias *{event.anchor} has no anchor above it", "quote it if it is text")
            self._attach(self.anchors[event.anchor])

    @property
    def place(self) -> Place:
        """The line that is being read."""
        return Place(self.file, self.line)

    def _open(self, event: yaml.CollectionStartEvent) -> None:
        self._note_line()
        empty: Tree = {} if isinstance(event, yaml.MappingStartEvent) else []
        self.open_nodes.append(_Node(empty, event.anchor))
        if len(self.open_nodes) > limits.MAX_DEPTH:
            raise limits.too_deep(self.place)

    def _scalar(self, event: yaml.ScalarEvent) -> None:
        is_key = bool(self.open_nodes) and self.open_nodes[-1].awaits_key
        value: Tree = event.value
        if not (is_key or event.style or event.tag):
            value = None if event.value in _NULLS else Bare(event.value)
        self._note_line()
        self._attach(_Node(value, event.anchor, size=len(event.value) + 1))
        if is_key:
            self._note_line()

    def _note_line(self) -> None:
        """Note the current line for the key or list entry that is being read."""
        if self.lines is None or not self.open_nodes:
            return
        path: list[str | int] = []
        for node in self.open_nodes:
            if isinstance(node.value, list):
                path.append(len(node.value))
            elif node.key is not None:
                path.append(node.key)
        self.lines.setdefault(tuple(path), self.line)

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
            parent.value[parent.key] = node.value
            parent.key = None
        elif isinstance(parent.value, dict):
            parent.key = self._new_key(node.value, parent.value)

    def _new_key(self, key: Tree, mapping: dict[str, Tree]) -> str:
        if not isinstance(key, str):
            raise refusal(self.place, "a key here is not text", "put the key in quotes")
        if key in mapping:
            raise refusal(self.place, f"the key {quoted(key)} is repeated in one mapping", "keep only the right one")
        return str(key)

    def _merged(self, node: _Node) -> _Node:
        """Return the node with the keys of its `<<` taken in. Its own keys win."""
        if not isinstance(node.value, dict) or _MERGE not in node.value:
            return node
        bases = node.value.pop(_MERGE)
        if not isinstance(bases, list):
            bases = [bases]
        for base in bases:
            if not isinstance(base, dict):
                raise refusal(self.place, "`<<` merges something that is not a mapping", "give it an alias of one")
            for key, value in base.items():
                node.value.setdefault(key, value)
        return node


def parse_yaml(text: str, file: str, lines: dict[KeyPath, int] | None = None) -> list[Tree]:
    """Return each document that isn't empty. `lines` receives the line of every key and list entry."""
    builder = _Builder(file, min(limits.MAX_BYTES, 1_000_000 + 50 * len(text)), lines)
    try:
        for event in yaml.parse(text, Loader=_LOADER):
            builder.take(event)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
        place = Place(file, mark.line + 1) if mark else builder.place
        if "nesting depth" in cause:  # libyaml looks ahead, and so may meet its own limit first.
            raise limits.too_deep(place) from error
        remedy = "indent with spaces, not tabs, and quote text that holds `: ` or starts with punctuation"
        raise refusal(place, f"this is not valid YAML ({cause})", remedy) from error
    return [document for document in builder.documents if document is not None]
