"""XML as elements that know their lines, for the formats of test runners."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from xml.sax import ContentHandler
from xml.sax.xmlreader import AttributesImpl, Locator

from msgspec import Struct

from proofsite.files import limits
from proofsite.files.data_file import DataFile
from proofsite.files.xml_text import parse_xml
from proofsite.model.problems import Place, refusal

# No more of an element's text is kept, give or take a line.
_LONGEST_TEXT = 20_000


class Element(Struct, gc=False):
    """One element. Its tag and the names of its attributes are in lower case, and have no namespace."""

    tag: str
    attributes: dict[str, str]
    place: Place
    children: list["Element"]
    text: str = ""

    def get(self, name: str) -> str:
        """Return an attribute's trimmed value, or nothing."""
        return self.attributes.get(name, "").strip()

    def word(self, name: str) -> str:
        """Return an attribute's value in lower case."""
        return self.get(name).lower()

    def all(self, *path: str) -> Iterator["Element"]:
        """Yield the elements that some tags lead to, each a child of the one before."""
        if not path:
            yield self
            return
        for child in self.children:
            if child.tag == path[0]:
                yield from child.all(*path[1:])

    def first(self, *path: str) -> "Element":
        """Return the first of those, or else `MISSING`."""
        return next(self.all(*path), MISSING)


MISSING = Element("", {}, Place(""), [])


@dataclass(frozen=True, kw_only=True)
class Dialect:
    """What to expect of one format's XML, and what to keep of it."""

    name: str
    roots: Collection[str]
    # The tag that its reader follows by recursion, whose depth has a limit.
    nesting: str
    # The tags whose text is kept.
    texts: Collection[str]
    # The tags that are left out, with all that is in them.
    unread: Collection[str] = ()


def read_elements(file: DataFile, dialect: Dialect, on_close: Callable[[Element], None] | None = None) -> Element:
    """Return the root of a file. `on_close` gets each element once it is whole, and may drop its children."""
    builder = _Builder(file.name, dialect, on_close)
    parse_xml(file, builder)
    return builder.document.children[0]


@lru_cache(maxsize=1024)
def _plain(name: str) -> str:
    return name.rpartition(":")[2].lower()


class _Builder(ContentHandler):
    """Makes elements of the parser's events."""

    def __init__(self, file: str, dialect: Dialect, on_close: Callable[[Element], None] | None) -> None:
        super().__init__()
        self.document = Element("", {}, Place(file), [])
        self._file = file
        self._dialect = dialect
        self._on_close = on_close
        self._position = Locator()
        self._open = [self.document]
        self._nesting_depth = 0
        self._unread_depth = 0

    def setDocumentLocator(self, locator: Locator) -> None:
        """Keep what tells the parser's line."""
        self._position = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        """Open an element, unless it is left out."""
        tag = _plain(name)
        if not self.document.children and tag not in self._dialect.roots:
            problem = f"its root is <{name}>, so it is not {self._dialect.name}"
            raise refusal(self._place(), problem, "check its `format`")
        if self._unread_depth or tag in self._dialect.unread:
            self._unread_depth += 1
            return
        element = Element(tag, {_plain(key): value for key, value in attrs.items()}, self._place(), [])
        self._open[-1].children.append(element)
        self._open.append(element)
        if tag == self._dialect.nesting:
            self._nesting_depth += 1
            if self._nesting_depth > limits.MAX_DEPTH:
                raise limits.too_deep(element.place)

    def characters(self, content: str) -> None:
        """Keep the start of a text that is read."""
        element = self._open[-1]
        if element.tag in self._dialect.texts and not self._unread_depth and len(element.text) < _LONGEST_TEXT:
            element.text += content

    def endElement(self, name: str) -> None:
        """Close an element."""
        if self._unread_depth:
            self._unread_depth -= 1
            return
        element = self._open.pop()
        if element.tag == self._dialect.nesting:
            self._nesting_depth -= 1
        if self._on_close:
            self._on_close(element)

    def _place(self) -> Place:
        return Place(self._file, self._position.getLineNumber())
