"""A cell's value as its number format shows it, as far as that loses nothing of the value."""

import operator
import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|e[+-](?=[0#])|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_DIGITS = ("0", "#", "?")
_WHOLE_VALUE = ("general", "@")
# Exponents, fractions, and the commas that divide by a thousand.
_UNSUPPORTED = re.compile(r"e[+-]|[0#?]/[0-9#?]|[0#?],+(?![0#?,])", re.IGNORECASE)


class _Section(NamedTuple):
    """One of the parts of a format that semicolons divide."""

    tokens: list[str]
    condition: re.Match[str] | None


def shown_text(text: str, code: str) -> str:
    """Return text with whatever a format such as `"REQ-"@` puts around it."""
    tokens = _sections(code)[-1].tokens
    if not text or "@" not in tokens:
        return text
    return _around(text, tokens).strip()


def shown_number(value: float, code: str) -> str:
    """Return a number as a format shows it. It is never rounded or blanked, since two ids must not become one."""
    plain = _plain(value)
    if code == "General" or "e" in plain or not Decimal(plain).is_finite():
        return plain
    tokens, has_minus = _section_for(value, _sections(code))
    bare_tokens = "".join(token for token in tokens if not token.startswith(('"', "[", "\\", "_", "*")))
    if _UNSUPPORTED.search(bare_tokens):
        return plain
    if any(token.lower() in _WHOLE_VALUE for token in tokens):
        shown = _around(plain.lstrip("-"), tokens).strip()
    else:
        shown = _with_digits(abs(Decimal(plain)), tokens).strip()
    if not shown:
        return plain
    if has_minus:
        return f"-{shown}"
    return shown


def _plain(value: float) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value)


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[_Section]:
    sections = [_Section([], None)]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append(_Section([], None))
        elif condition := _CONDITION.fullmatch(token):
            sections[-1] = _Section(sections[-1].tokens, condition)
        else:
            sections[-1].tokens.append(token)
    return sections


def _section_for(value: float, sections: list[_Section]) -> tuple[list[str], bool]:
    """Return the tokens that show a number, and whether they need a minus sign before them."""
    if len(sections) > 1 and "@" in sections[-1].tokens:
        sections = sections[:-1]
    if any(section.condition for section in sections):
        for tokens, condition in sections:
            if not condition or _COMPARISONS[condition[1]](value, float(condition[2])):
                return tokens, value < 0 and any(token in _DIGITS for token in tokens)
        return [], False
    if value < 0 and len(sections) > 1:
        return sections[1].tokens, False
    if value == 0 and len(sections) > 2:
        return sections[2].tokens, False
    return sections[0].tokens, value < 0


def _around(value: str, tokens: list[str]) -> str:
    return "".join(value if token.lower() in _WHOLE_VALUE else _literal(token) for token in tokens)


def _literal(token: str) -> str:
    """Return the text that a token stands for. Colours and padding have none."""
    if len(token) == 1:
        return token
    if token.startswith('"'):
        return token[1:-1]
    if token.startswith("\\"):
        return token[1]
    if token.startswith("[$"):  # A currency, and then a locale.
        return token[2:-1].partition("-")[0]
    return ""


def _with_digits(number: Decimal, tokens: list[str]) -> str:
    """Put a number's digits in the places that the tokens have for them."""
    if not any(token in _DIGITS for token in tokens):
        return "".join(map(_literal, tokens))
    number *= 100 ** tokens.count("%")
    whole, _, fraction = f"{number.normalize():f}".partition(".")
    if "." not in tokens:
        end = _places(tokens)[-1] + 1
        point = "." if fraction else ""
    else:
        end = tokens.index(".")
        point = "."
    after = [token for token in tokens[end:] if token != "."]
    return _whole_part(whole.lstrip("0"), tokens[:end]) + point + _fraction_part(fraction, after)


def _places(tokens: list[str]) -> list[int]:
    return [position for position, token in enumerate(tokens) if token in _DIGITS]


def _whole_part(digits: str, tokens: list[str]) -> str:
    """Fill the places from the right. The first takes all the digits that are left over."""
    places = _places(tokens)
    shown = [_literal(token) for token in tokens]
    if not places:
        return "".join(shown) + digits
    first, last = places[0], places[-1]
    if "," in tokens[first:last]:
        digits = digits.zfill(tokens.count("0"))
        shown[first : last + 1] = [re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", digits)]
        return "".join(shown)
    for place in reversed(places):
        shown[place] = digits[-1:] or _unfilled(tokens[place])
        digits = digits[:-1]
    shown[first] = digits + shown[first]
    return "".join(shown)


def _fraction_part(digits: str, tokens: list[str]) -> str:
    """Fill the places from the left. The last takes all the digits that are left over."""
    places = _places(tokens)
    shown = [_literal(token) for token in tokens]
    if not places:
        return digits + "".join(shown)
    for place in places:
        shown[place] = digits[:1] or _unfilled(tokens[place])
        digits = digits[1:]
    shown[places[-1]] += digits
    return "".join(shown)


def _unfilled(place: str) -> str:
    return "0" if place == "0" else ""
