"""The fields of a task or a requirement in Markdown: `Key: value` lines, and small tables."""

import re
from dataclasses import dataclass, field
from functools import cache, partial

from proofsite.files.layout import Layout
from proofsite.files.markdown.blocks import Block, Markdown
from proofsite.files.markdown.tables import plain_cells
from proofsite.files.tree import UNIT, name_key, without_unit
from proofsite.kinds.claims.words import LIST_KEYS
from proofsite.model.problems import closest, quoted, refusal

TEXT_KEYS = ("text", "description", "statement")

_KEY = r"([^\W\d][\w/&()'.-]*(?: [\w/&()'.-]+){0,3}) ?(?::(?!//|:)|：)"
_PAIR = re.compile(rf"[^\w`]*{_KEY}(\s*)(.*)", re.DOTALL)
# A key with no colon has a dash or an arrow after it, or stands out.
_LABEL = rf"([^\W\d][\w /&]{{0,40}}?(?:{UNIT})?)"
_BEFORE_DASH = re.compile(rf"[^\w`]*{_LABEL}(?: ?[—–→]| --?>? )(.*)", re.DOTALL)
_STANDS_OUT = re.compile(rf"(?:[*_]{{1,3}}|<\w+>){_LABEL}\.?(?:[*_]{{1,3}}|</\w+>)\.? +(\S.*)", re.DOTALL)
_WITH_UNIT = re.compile(rf"[^\w`]*([\w /&-]{{1,40}}?{UNIT}) ?[:：](\s*)(.*)", re.DOTALL)
# What an id, a path or the name of a test has, and a plain word does not.
_SIGN_OF_NAME = re.compile(r"[\d_`*]|::|\w[./]\w|[a-z][A-Z]|[A-Z]{2}")
_KEY_IN_LINE = re.compile(rf"(?:[,;.|·•] +|\(|\n){_KEY}")
_BETWEEN_PAIRS = re.compile(r"(?<! ) +[|·•] +|\n(?=[^\n:]{1,40}:\s)")
_BEFORE_BOLD_KEY = re.compile(r"(?<=[^\s|·•]) +(?=\*\*[^*:]{1,40}(?::\*\*|\*\*:))")
_OBLIGATION = re.compile(r"\b(?:shall|must|should)\b", re.IGNORECASE)
# The names of fields that point to other items. The ids in a list below one are no new items.
_RELATION = re.compile(
    r"parent|child|depend|deriv|trace|relat|refer|refine|satisf|implement|verif|\btest|\bsee\b|link|cover|block|conflict",
    re.IGNORECASE,
)
# "Derived requirements" heads new items, and "Related requirements" does not.
_HEADS_PARTS = re.compile(r"(?!parent|relat|link|refer).*(?:require|criteri)", re.IGNORECASE)
_HAS_WORD = re.compile(r"\w")
_HEADERS_OF_PAIRS = ("", "field", "attribute", "property", "key", "item", "id")
# A line that is this long was most likely broken for its length, and goes on in the next.
_WRAPPED_LENGTH = 50


@dataclass
class Pair:
    """One field. It has no lines of its own if it stands within a title or a text."""

    key: str
    value: str
    lines: list[int] = field(default_factory=list)


def is_obligation(text: str) -> bool:
    """Tell whether some words demand something."""
    return bool(_OBLIGATION.search(text))


class PairReader:
    """Tells the fields in one file from its prose, going by what the source reads and hides."""

    def __init__(self, document: Markdown, layout: Layout) -> None:
        self._document = document
        self._layout = layout
        self._id_keys = set(map(name_key, layout.id))
        self._link_keys = set(map(name_key, layout.links))
        # A slip in a built-in name is refused for every format, with the mapping that would read it.
        mapped = [name for name in layout.links if name not in LIST_KEYS]
        self._near_link = cache(partial(closest, known=mapped, cutoff=0.85))

    def is_hidden(self, key: str) -> bool:
        """Tell whether the config hides a field."""
        return not self._layout.hidden_keys.isdisjoint([name_key(key), name_key(without_unit(key))])

    def is_asked_for(self, key: str) -> bool:
        """Tell whether the config reads or hides a field, so that its name surely starts one."""
        is_own_words = name_key(key) in TEXT_KEYS or name_key(key) in self._id_keys
        return self.is_hidden(key) or (self._layout.reads(key) and not is_own_words)

    def is_free_text(self, key: str) -> bool:
        """Tell whether a field takes all that follows it, since none of that may pass for the entry's text."""
        return self.is_hidden(key) or key.lower() == "notes"

    def on_line(self, source: str, line: int) -> list[Pair]:
        """Return the fields that a line consists of. It has none if it is prose."""
        if pair := self._with_no_colon(source, line):
            return [pair]
        if len(source) > _WRAPPED_LENGTH and ":" not in source and "：" not in source:
            return []
        text = self._document.inline.plain(_BEFORE_BOLD_KEY.sub("<br>", source))
        if self.is_asked_for(text):  # A term in bold or in a definition list, with its value below.
            return [Pair(text, "", [line])]
        matches = [self._as_pair(part) for part in self._parts(text)]
        if not all(matches):
            matches = [self._as_pair(text)]
        pairs = [Pair(match[1], match[3].strip(), [line]) for match in matches if match]
        if len(pairs) == 1 and matches[0] and not self._is_a_field(pairs[0], is_spaced=bool(matches[0][2])):
            return []
        return pairs

    def _as_pair(self, text: str) -> re.Match[str] | None:
        """Match a key and its value. A hidden key may have any unit, as in `Cost [€]: 5`."""
        with_unit = _WITH_UNIT.fullmatch(text)
        if with_unit and self.is_hidden(with_unit[1]):
            return with_unit
        return _PAIR.fullmatch(text)

    def _with_no_colon(self, source: str, line: int) -> Pair | None:
        """Return a link or a hidden field that is written as `Cost — 5` or `**Cost** 5`. Any other stays prose."""
        label = _STANDS_OUT.match(source)
        text = f"{label[1]} {label[2]}" if label else source
        dashed = _BEFORE_DASH.match(text)
        if dashed and (self.is_hidden(dashed[1]) or (self.is_link(dashed[1]) and not _is_sentence(dashed[2]))):
            return Pair(dashed[1].strip(), self._document.inline.plain(dashed[2]), [line])
        if label and self._is_label(label[1], label[2]):
            return Pair(label[1], self._document.inline.plain(label[2]), [line])
        return None

    def _is_label(self, key: str, rest: str) -> bool:
        """Tell a key that stands out from the first word of a sentence, as in "**Owner** shall sign"."""
        if rest.startswith((":", "：")):
            return False
        if self.is_link(key):
            return self.is_only_names(rest) and not _is_sentence(rest)
        return self.is_hidden(key) and not _OBLIGATION.match(rest)

    def within(self, source: str) -> list[Pair]:
        """Return the links that stand within a line of prose, as in "It locks (Parents: SYS-1)"."""
        if ":" not in source:
            return []
        matches = map(_PAIR.fullmatch, self._parts(self._document.inline.plain(source))[1:])
        links = [match for match in matches if match and name_key(match[1]) in self._link_keys]
        return [Pair(match[1], match[3].rstrip(". ").removesuffix(")")) for match in links]

    def _parts(self, text: str) -> list[str]:
        """Part a line at its bars and breaks, and before each key that is asked for."""
        parts = []
        for piece in filter(_HAS_WORD.search, _BETWEEN_PAIRS.split(text)):
            start = 0
            for key in _KEY_IN_LINE.finditer(piece):
                if self.is_asked_for(key[1]):
                    parts.append(piece[start : key.start()])
                    start = key.start(1)
            parts.append(piece[start:])
        return parts

    def _is_a_field(self, pair: Pair, is_spaced: bool) -> bool:
        if self.is_asked_for(pair.key):
            return True
        is_numbered = any(map(str.isdigit, pair.key))  # As in "Step 1:".
        if is_numbered or name_key(pair.key) in (*TEXT_KEYS, *self._id_keys):
            return False
        if not pair.value:
            return _names_a_relation(pair.key)
        return (is_spaced or not pair.key.isascii()) and not is_obligation(f"{pair.key} {pair.value}")

    def goes_on(self, pair: Pair, source: str) -> bool:
        """Tell whether the next line of a paragraph is more of a field."""
        if not pair.value or pair.value.endswith((",", ";")) or self.is_free_text(pair.key):
            return True
        if self.is_link(pair.key) and self.is_only_names(source):
            return True
        last = self._document.lines[pair.lines[-1]]
        if len(last) < _WRAPPED_LENGTH or last.endswith(("  ", "\\")):
            return False
        return source[0].islower() if self._layout.reads(pair.key) else not is_obligation(source)

    def is_status(self, key: str) -> bool:
        """Tell whether a field is the status."""
        return name_key(key) in map(name_key, self._layout.status)

    def is_link(self, key: str) -> bool:
        """Tell whether a field holds the names of what its entry needs."""
        return name_key(key) in self._link_keys

    def refuse_slip(self, pair: Pair) -> None:
        """Refuse a key that is nearly the one which the config names for some links. They would go unread."""
        if pair.lines and not self._layout.reads(pair.key) and (near := self._near_link(pair.key)):
            problem = f"the key {quoted(pair.key)} is not read, as the config calls it {quoted(near)}"
            raise refusal(self._document.place(pair.lines[0]), problem, "give it one name throughout")

    def is_only_names(self, source: str) -> bool:
        """Tell whether a line is a few names, and no sentence or key."""
        text = self._document.inline.plain(source)
        if text.endswith(":") or self.is_asked_for(text):
            return False
        outside_code = re.sub(r"`[^`]*`", "x", source)
        return all(len(part.split()) <= 1 and part.isascii() for part in re.split("[,;]", outside_code))

    def names_in(self, block: Block) -> list[str]:
        """Return the names that a fence or a table lists: its lines, or the cells of the column that has them."""
        if block.sort != "table":
            lines = (self._document.lines[line].strip(" \t>") for line in block.lines)
            return [line for line in lines if not line.startswith(("```", "~~~", "#"))]
        header = plain_cells(self._document, block.lines.start)
        column = next((position for position, name in enumerate(header) if _names_a_relation(name)), 0)
        return [cell for line in block.lines[2:] for cell in plain_cells(self._document, line)[column : column + 1]]

    def in_table(self, block: Block) -> tuple[list[Pair], bool]:
        """Return the fields in a table that lacks the id column, and whether it is part of the text too."""
        header = plain_cells(self._document, block.lines.start)
        rows = {line: plain_cells(self._document, line) for line in block.lines[2:]}
        by_row = {line: cells for line, cells in {block.lines.start: header, **rows}.items() if len(cells) > 1}
        keys = {line: cells[0].rstrip(":：") for line, cells in by_row.items()}
        is_by_column = any(self.is_hidden(name) or self.is_link(name) for name in header[1:])
        is_by_row = name_key(header[0]) in _HEADERS_OF_PAIRS or any(map(self.is_asked_for, keys.values()))
        if len(header) == 2 and is_by_row and not is_by_column:
            if not self.is_asked_for(header[0]):
                del keys[block.lines.start]
            own = {line: key for line, key in keys.items() if name_key(key) not in self._id_keys}
            return [Pair(key, by_row[line][1], [line]) for line, key in own.items()], False
        pairs = [Pair(*each, [line]) for line, cells in rows.items() for each in zip(header, cells, strict=False)]
        if any(map(self.is_hidden, [*header, *keys.values()])):
            return [pair for pair in pairs if not self.is_hidden(keys.get(pair.lines[0], ""))], False
        return [pair for pair in pairs if self.is_link(pair.key)], True


def _is_sentence(words: str) -> bool:
    """Tell whether the words after a key go on as prose, as in "Covers — the lid and the hatch — are steel."."""
    first, *others = re.split(r"[—–]| --? ", words)
    if _SIGN_OF_NAME.search(first):
        return False
    return bool(others) or words.rstrip().endswith((".", "?", "!"))


def _names_a_relation(key: str) -> bool:
    return len(key.split()) <= 3 and bool(_RELATION.search(key)) and not _HEADS_PARTS.match(key)
