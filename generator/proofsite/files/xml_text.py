"""XML as tools really write it, read as a stream of events."""

import re
from xml.sax import ContentHandler, SAXParseException
from xml.sax.handler import LexicalHandler, property_lexical_handler
from xml.sax.xmlreader import AttributesImpl

from proofsite.files.data_file import DataFile
from proofsite.files.text import decode, is_encoding, opened, read_decoded, refuse_conflict, with_plain_line_ends
from proofsite.model.problems import Place, refusal

# Test runners write these although XML forbids them, as they are or as references.
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_REFERENCE = re.compile(r"&#(?:x([0-9a-fA-F]{1,8})|([0-9]{1,8}));")
_SURROGATES = range(0xD800, 0xE000)
_LAST_CHARACTER = 0x10FFFF
_CUT_OFF = ("no element found", "unclosed token", "unclosed CDATA section", "partial character")
_DECLARED = re.compile(
    r"""\s*<\?xml[^>]*encoding=["'](?!utf|ucs|iso-8859-1["']|(?:us-)?ascii)([\w-]+)""", re.IGNORECASE
)
_FIRST_TAG = re.compile(r"\ufeff?\s*(?:<\?xml[^>]*>\s*)?<(?:[\w.-]+:)?([\w.-]+)[\s/>]")
_START_BYTES = 1024
_OPENING_BYTES = 64 * 1024


class _RootFoundError(Exception):
    pass


class _RootFinder(ContentHandler):
    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        """End the parsing at the first element."""
        raise _RootFoundError(name.rpartition(":")[2])


def root_tag(file: DataFile) -> str:
    """Return the tag of a file's root, without any namespace. For most files, only the start is read."""
    if first := _FIRST_TAG.match(start_of(file, _START_BYTES)):
        return first[1]
    try:
        parse_xml(file, _RootFinder())
    except _RootFoundError as found:
        return str(found)
    raise AssertionError("XML with no element is not well formed")


def start_of(file: DataFile, size: int = _OPENING_BYTES) -> str:
    """Return the text of a file's first elements, which tell formats apart that have the same root."""
    with opened(file.path, file.name) as stream:
        return decode(stream.read(size)).text


def parse_xml(file: DataFile, handler: ContentHandler) -> None:
    """Give a file's elements to a handler. A file that is cut off or declares entities is refused."""
    # The parser's modules are slow to import, and most projects have no XML.
    from defusedxml import DefusedXmlException
    from defusedxml.expatreader import DefusedExpatParser

    code_page = file.encoding or _declared_code_page(file)
    text = with_plain_line_ends(read_decoded(file.path, file.name, code_page).text).lstrip("\ufeff \t\n")
    parser = DefusedExpatParser()
    parser.setContentHandler(handler)
    if isinstance(handler, LexicalHandler):
        parser.setProperty(property_lexical_handler, handler)
    handler.setDocumentLocator(parser)
    try:
        parser.feed(_CONTROL.sub(_visible, _REFERENCE.sub(_legal_reference, text)))
        parser.close()
    except SAXParseException as error:
        refuse_conflict(text, file.name)
        fault = "is cut off" if error.getMessage() in _CUT_OFF else "is not well formed"
        problem = f"the XML {fault} ({error.getMessage()}), so none of it was counted"
        remedy = "produce the file again, and let its writer finish"
        raise refusal(Place(file.name, error.getLineNumber()), problem, remedy) from error
    except DefusedXmlException as error:
        problem = "it declares XML entities or an outside DTD, which are never expanded"
        raise refusal(Place(file.name, parser.getLineNumber()), problem, "remove the DOCTYPE") from error


def _declared_code_page(file: DataFile) -> str:
    """Return the code page that a file declares. Unicode and Latin-1 are read without being told."""
    declared = _DECLARED.match(start_of(file))
    if declared and is_encoding(declared[1]):
        return declared[1]
    return ""


def _visible(control: re.Match[str]) -> str:
    """Return a legal character for one that XML forbids. Escape keeps a symbol, so that colour codes can be found."""
    if control[0] == "\x1b":
        return "␛"
    return "\ufffd"


def _legal_reference(reference: re.Match[str]) -> str:
    hexadecimal, decimal = reference.groups()
    code = int(hexadecimal, 16) if hexadecimal else int(decimal)
    if code > _LAST_CHARACTER or code in _SURROGATES:
        return "\ufffd"
    if _CONTROL.match(chr(code)):
        return chr(code)
    return reference[0]
