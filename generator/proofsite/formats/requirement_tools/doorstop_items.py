"""The file of one Doorstop item: YAML, or Markdown with front matter."""

import re
from dataclasses import dataclass

from proofsite.files.data_file import DataFile
from proofsite.files.text import line_at
from proofsite.files.tree import Tree, entries, is_nested, text_of
from proofsite.files.yaml_text import parse_yaml
from proofsite.model.problems import InputError, Place, quoted, refusal

_FRONT_MATTER = re.compile(r"(\s*---+[ \t]*\n.*?)^---+[ \t]*$(.*)", re.DOTALL | re.MULTILINE)
_OPENING = re.compile(r"---\n[\w-]+:|(?:--?|---\s*[\w-]*)\Z")
_NUMBERED = re.compile(r"[^\W\d][\w.-]*\d")
_HEADER = re.compile(r"\s*#[ \t]+(.*)")

# The keys that Doorstop writes. The first three are rare in anyone else's files.
_OWN_KEYS = {"derived", "normative", "reviewed"}
_KEYS = {"active", "header", "level", "links", "ref", "text", *_OWN_KEYS}
_FEWEST_KEYS = 4

_ON = ("true", "yes", "on", "enabled", "1")
_OFF = ("false", "no", "off", "disabled", "0")


@dataclass(frozen=True)
class DoorstopItem:
    """What an item's file says."""

    file: DataFile
    attributes: dict[str, Tree]

    @property
    def uid(self) -> str:
        """The name of its file."""
        return self.file.path.stem

    @property
    def level(self) -> list[tuple[int, str]]:
        """Its level, in a form that sorts 1.9 before 1.10."""
        parts = [part.lstrip("0") for part in (text_of(self.attributes.get("level")) or "1").split(".")]
        return [(len(part), part) for part in parts if part]

    def is_on(self, key: str, default: bool) -> bool:
        """Return a switch. An unknown word is refused, since it would take the item out of the count."""
        if key not in self.attributes:
            return default
        word = text_of(self.attributes[key])
        if word.casefold() not in (*_ON, *_OFF):
            raise refusal(self._place_of(key), f"`{key}` is {quoted(word)}", "write true or false")
        return word.casefold() in _ON

    def links(self) -> list[str]:
        """Return the UIDs that it links to. Each is written as `UID`, `UID: stamp` or `UID:stamp`."""
        uids = []
        for link in entries(self.attributes.get("links")):
            if isinstance(link, dict) and not any(map(is_nested, link.values())):
                uids += list(link)
            elif is_nested(link):
                raise refusal(self._place_of("links"), "`links` is not a list of UIDs", "write each as `- REQ001`")
            else:
                uids.append(text_of(link).partition(":")[0])
        return [uid.strip() for uid in uids]

    def references(self) -> list[Tree]:
        """Return the path and keyword of each file that it refers to."""
        shown: list[Tree] = []
        for reference in entries(self.attributes.get("references")):
            if isinstance(reference, dict):
                reference = f"{text_of(reference.get('path'))} {text_of(reference.get('keyword'))}"
            shown.append(text_of(reference))
        return shown

    def _place_of(self, key: str) -> Place:
        found = re.search(rf"^{key}\s*:", self.file.text, re.MULTILINE)
        if found is None:
            return Place(self.file.name)
        return Place(self.file.name, line_at(self.file.text, found.start()))


def read_item(file: DataFile) -> DoorstopItem:
    """Return the item in a file. One that may be cut off is refused, as it may have lost a link."""
    attributes = _attributes_in(file)
    # Doorstop sorts the keys, which puts the text after everything that can hold a claim back.
    if "text" not in attributes:
        remedy = "restore the file, or add `text: ''`"
        raise refusal(file.name, "this Doorstop item has no `text`, so it may be cut off", remedy)
    return DoorstopItem(file, attributes)


def looks_like_an_item(file: DataFile) -> bool:
    """Tell whether a file has the keys that Doorstop writes."""
    try:
        keys = _KEYS.intersection(_attributes_in(file))
    except InputError:
        return False
    return len(keys) >= _FEWEST_KEYS and not keys.isdisjoint(_OWN_KEYS)


def looks_cut_off(file: DataFile) -> bool:
    """Tell whether Markdown with a numbered name opens front matter and does not close it."""
    if file.syntax != "markdown" or not _NUMBERED.fullmatch(file.path.stem):
        return False
    try:
        return bool(_OPENING.match(file.text)) and not _FRONT_MATTER.match(file.text)
    except InputError:
        return False


def _attributes_in(file: DataFile) -> dict[str, Tree]:
    if file.syntax == "markdown":
        return _markdown_attributes(file)
    if file.syntax == "yaml":
        return _mapping(file.tree, file)
    return _only_mapping(file.text, file)


def _markdown_attributes(file: DataFile) -> dict[str, Tree]:
    parts = _FRONT_MATTER.match(file.text)
    if parts is None:
        problem = "this Doorstop item has no front matter that ends, so it may be cut off"
        raise refusal(file.name, problem, "restore the file, or put its attributes between two lines of `---`")
    front_matter, text = parts.groups()
    attributes = _only_mapping(front_matter, file)
    if header := _HEADER.match(text):
        attributes["header"] = header[1]
        text = text[header.end() :]
    return attributes | {"text": text}


def _only_mapping(text: str, file: DataFile) -> dict[str, Tree]:
    documents = parse_yaml(text, file.name) or [{}]
    return _mapping(documents[0] if len(documents) == 1 else documents, file)


def _mapping(tree: Tree, file: DataFile) -> dict[str, Tree]:
    if not isinstance(tree, dict):
        remedy = "restore the file, or leave it out of `path`"
        raise refusal(file.name, "this is no Doorstop item, as it is not one mapping of attributes", remedy)
    return tree
