"""Any XML as a tree, for mappings.

An element is an object with a key for each attribute and each tag inside it. A tag gives a list even if there is one
element of it, so that a filter which works on today's file works on tomorrow's. Only a lone element with nothing but
text gives that text.
"""

from dataclasses import dataclass, field
from xml.sax import ContentHandler
from xml.sax.xmlreader import AttributesImpl, Locator

from proofsite.files import limits
from proofsite.files.data_file import DataFile
from proofsite.files.tree import Tree, is_nested
from proofsite.files.xml_text import parse_xml
from proofsite.model.problems import Place, refusal

# The key of an element's own text, where it has attributes or elements too.
TEXT = "text"
_OF_XML_ITSELF = ("xmlns", "xmlns:", "xsi:schemaLocation", "xsi:noNamespaceSchemaLocation")


def xml_tree(file: DataFile) -> dict[str, Tree]:
    """Return an object whose one key is the tag of the file's root."""
    root = _root_of(file)
    return {root.tag: root.as_tree()}


def elements_below_root(file: DataFile) -> list[Tree]:
    """Return the elements in the root, which are the records if they all have one tag."""
    root = _root_of(file)
    if not root.children:
        return []
    if len(root.children) != 1:
        problem = f"its root holds {' and '.join(f'<{tag}>' for tag in root.children)}"
        raise refusal(file.name, problem, "select the records with a `records:` filter")
    ((tag, elements),) = root.children.items()
    if any(_has_inside(element, tag) for element in elements):
        raise refusal(file.name, f"one <{tag}> holds another", "select the records with a `records:` filter")
    return elements


def _root_of(file: DataFile) -> "_Element":
    builder = _Builder(file.name)
    parse_xml(file, builder)
    return builder.last_closed


def _has_inside(tree: Tree, tag: str) -> bool:
    if isinstance(tree, dict):
        return isinstance(tree.get(tag), list) or any(_has_inside(value, tag) for value in tree.values())
    return isinstance(tree, list) and any(_has_inside(entry, tag) for entry in tree)


def _without_prefix(name: str) -> str:
    return name.rpartition(":")[2]


@dataclass
class _Element:
    tag: str = ""
    attributes: dict[str, str] = field(default_factory=dict)
    children: dict[str, list[Tree]] = field(default_factory=dict)
    texts: list[str] = field(default_factory=list)

    def as_tree(self) -> Tree:
        """Return its text or, if it has more than that, its object."""
        text = "".join(self.texts).strip()
        if not self.attributes and not self.children:
            return text
        values: dict[str, Tree] = {}
        for name, value in self.attributes.items():
            values[f"@{name}" if name in self.children else name] = value
        for tag, elements in self.children.items():
            is_one_text = len(elements) == 1 and not is_nested(elements[0])
            values[tag] = elements[0] if is_one_text else elements
        if text:
            values[f"#{TEXT}" if TEXT in values else TEXT] = text
        return values


class _Builder(ContentHandler):
    def __init__(self, file: str) -> None:
        super().__init__()
        self.last_closed = _Element()
        self._file = file
        self._open = [_Element()]
        self._position = Locator()

    def setDocumentLocator(self, locator: Locator) -> None:
        """Keep what tells the parser's line."""
        self._position = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        """Open an element."""
        # Each element is two levels of the tree: a list and an object.
        if 2 * len(self._open) > limits.MAX_DEPTH:
            raise limits.too_deep(Place(self._file, self._position.getLineNumber()))
        attributes: dict[str, str] = {}
        for key, value in attrs.items():
            short = _without_prefix(key)
            if not key.startswith(_OF_XML_ITSELF):
                attributes[key if short in attrs or short in attributes else short] = value
        self._open.append(_Element(_without_prefix(name), attributes))

    def characters(self, content: str) -> None:
        """Add text to the open element."""
        self._open[-1].texts.append(content)

    def endElement(self, name: str) -> None:
        """Give an element to the one around it."""
        element = self.last_closed = self._open.pop()
        self._open[-1].children.setdefault(element.tag, []).append(element.as_tree())
