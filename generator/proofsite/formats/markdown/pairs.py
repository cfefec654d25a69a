"""The `Key: value` lines of a task or a requirement in Markdown."""

import re
from dataclasses import dataclass, field

from proofsite.files.markdown.inline import InlineReader

_PAIR = re.compile(r"([^\W\d][\w/&()'.-]*(?: [\w/&()'.-]+){0,3}) ?(?::(?!//|:)|：)\s*(.*)", re.DOTALL)
_BETWEEN_PAIRS = re.compile(r" +[|·•] +")
# The names of fields that point to other items. The ids in a list below one are no new items.
_RELATION = re.compile(
    r"parent|child|depend|deriv|trace|relat|refer|refine|satisf|implement|verif|\btest|\bsee\b|link|cover|block|conflict",
    re.IGNORECASE,
)


@dataclass
class Pair:
    """One field, and the lines that it stands on."""

    key: str
    value: str
    lines: list[int] = field(default_factory=list)


def pairs_in(source: str, line: int, inline: InlineReader) -> list[Pair]:
    """Return the pairs on a line, which has one, or several with bars between them, or none."""
    if ":" not in source and "：" not in source:
        return []
    text = inline.plain(source)
    matches = [_PAIR.fullmatch(part) for part in _BETWEEN_PAIRS.split(text)]
    if not all(matches):
        matches = [_PAIR.fullmatch(text)]
    return [Pair(match[1], match[2], [line]) for match in matches if match]


def names_a_relation(key: str) -> bool:
    """Tell whether a few words are the name of a field that points to other items."""
    return (
        len(key.split()) <= 3 and bool(_RELATION.search(key)) and not re.search("require|criteri", key, re.IGNORECASE)
    )
