"""Web addresses that users give: telling a malformed one, and keeping their secrets out of what is shown."""

import re
from urllib.parse import urlsplit

from proofsite.model.problems import Place, refusal

REMEDY = "write it as https://HOST/PATH, and percent-encode any punctuation in a password"

_USER_INFO = re.compile(r"^([^/?#]*//)[^/?#]*@")
_SCHEME = re.compile(r"(?:[A-Za-z][\w+.-]*://)?")
_QUERY = re.compile(r"[?#].*", re.DOTALL)
_HOST = re.compile(r"[\w.-]+|[0-9a-f.]*:[\w:.%]+")
# `pages@{1}` is a git ref.
_UP_TO_LAST_AT = re.compile(r".*@(?!\{)", re.DOTALL)
_FOLDER = re.compile(r"/?[^/:@]+/")
_AFTER_SCHEME_IN_TEXT = re.compile(r"(?<=://)\S+")


def has_web_scheme(text: str) -> bool:
    """Tell whether a text starts with https:// or http://, in any letter case."""
    return text.lower().startswith(("http://", "https://"))


def fault_in(address: str) -> str | None:
    """Return what is wrong with a web address, if anything. It quotes no part, since any may be a secret."""
    if not has_web_scheme(address):
        return "does not start with https:// or http://"
    try:
        parts = urlsplit(address)
    except ValueError:
        return "has a malformed host"
    try:
        _ = parts.port
    except ValueError:
        return "has a port that is not a number up to 65535"
    if not parts.hostname:
        return "has no host"
    if not _HOST.fullmatch(parts.hostname):
        return "has a malformed host"
    # In https://ci:12/34@example.com, a slash in the password makes `ci` the host and the rest a path.
    has_late_at = re.search("[^/]@", parts.path + parts.query + parts.fragment)
    if has_late_at and "." not in parts.hostname:
        return "has an `@` after what reads as its host"
    return None


def refuse_malformed(address: str, place: Place | str, name: str) -> None:
    """Refuse a malformed web address. `name` is what the message calls it."""
    if fault := fault_in(address):
        raise refusal(place, f"{name} {fault}", REMEDY)


def without_user_info(address: str) -> str:
    """Return a well-formed address without its user name and password."""
    return _USER_INFO.sub(r"\1", address)


def site_root(address: str) -> str:
    """Return a well-formed address as links start with it: with no user info, query or fragment."""
    return _QUERY.sub("", without_user_info(address))


def printable(address: str) -> str:
    """Return what a message may show of an address, a remote or a ref, however malformed it is."""
    scheme = _SCHEME.match(address)
    assert scheme
    rest = address[scheme.end() :]
    user_info = _UP_TO_LAST_AT.match(rest)
    if user_info and _QUERY.search(user_info[0]):
        # Either a password holds a `?`, or a query holds an `@`, so neither side is safe.
        return f"{scheme[0]}…"
    is_path = not scheme[0] and _FOLDER.match(rest)
    if user_info and not is_path:
        rest = rest[user_info.end() :]
    return scheme[0] + _QUERY.sub("", rest)


def printable_text(text: str) -> str:
    """Return another program's message with each address in it made printable."""
    return _AFTER_SCHEME_IN_TEXT.sub(_printable_word, text)


def _printable_word(word: re.Match[str]) -> str:
    address = word[0].rstrip("'\":,.)")
    return printable(address) + word[0][len(address) :]
