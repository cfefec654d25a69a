"""Taking secrets, and the folders of the machine that ran the tests, out of what a runner wrote.

Every pattern has a fixed start or a bounded length, so that no message takes long.
"""

import re
from functools import lru_cache
from pathlib import Path

from proofsite.model.facts import HIDDEN

# Stands for the start of a path that was cut off.
ELSEWHERE = "…/"

_QUOTED = r"""b?"[^"\n]*"?|b?'[^'\n]*'?"""
_VALUE = rf"(?:{_QUOTED}|[^\s,;&)}}\]]+)"
_SECRET_WORD = r"(?:token|secret|passw(?:or)?d|passphrase|_pass|pwd|credentials?|(?:api|access|private|_)[_-]?key)"
_HEADER = "(?:authorization|cookie)"
_IS = r"""\\?["']?[ \t]{0,3}(?:=>|[=:](?![=:]))[ \t]{0,3}"""
# In each, the first group is kept and the second is hidden.
_SECRETS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(\benviron\(\{)(.*)",
        # An address with a login, whose password may hold a slash; and the MySQL driver's form.
        r"(://)([^\s/]{1,2000}|[^\s/:]{0,99}:(?!\d+/)[^\s@]{1,200})(?=@)",
        r"(\w:)([^\s:]{1,200})(?=@(?:tcp|unix)\()",
        r"([?&](?:key|sig|code|auth|[\w-]{0,20}signature)=)([^\s&'\"]+)",
        rf"({_HEADER}{_IS})({_QUOTED}|.+)",
        r"(\bbearer )(?!tokens?\b)([\w.~+/=-]{6,})",
        # A name with its value: as a pair, in a tuple, in XML, and on a command line.
        rf"({_SECRET_WORD}(?:_\w{{1,20}})?{_IS})({_VALUE})",
        rf"""(\(b?["'][\w-]{{0,40}}(?:{_SECRET_WORD}|{_HEADER})["'], )({_QUOTED})""",
        rf"(<[\w:-]{{0,40}}{_SECRET_WORD}>)([^<\n]+)(?=</)",
        rf"(--[a-z-]{{0,30}}{_SECRET_WORD}(?: |', ')(?!-))([^\s']+)",
        r"((?:(?<!\w)-u|--user)(?:[ =]|', ')[^\s:']{1,99}:)([^\s']+)",
        # pytest says where each value in an assertion came from.
        rf"(where )({_QUOTED})(?= = .{{0,200}}{_SECRET_WORD})",
        r"(-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----)([\s\S]*)",
    )
)
# A value that is this long is hidden wherever else it stands in the message.
_SHORTEST_TELLING = 6
_MOST_VALUES = 50
# pytest shortens a long value in its middle, which may take most of a name: `p...='x'`.
_CUT_NAME = re.compile(rf"(\.\.\.\w{{0,40}}{_IS})({_QUOTED})")
# Tokens of GitHub, GitLab, Slack, AWS, Stripe and OpenAI, and JSON web tokens.
_TOKEN = re.compile(
    r"(?<![\w-])(?:gh[pousr]_|github_pat_|gl(?:pat|cbt|dt)-|xox[a-z]-|A[KS]IA|sk_live_|sk-|eyJ)[\w.-]{16,}"
)
_IS_SET_TO = r"""(?:["']?: ?(?=b?["'])|["']=>|=(?!=))"""
_VARIABLE = re.compile(rf"((?<!\w)[A-Z][A-Z0-9_]{{1,60}}{_IS_SET_TO})(?!\(hidden){_VALUE}")
_WELL_KNOWN_VARIABLE = re.compile(
    rf"(?<!\w)(?:PATH|HOME|SHELL|LANG|USER|HOSTNAME|TERM|CI|(?:CI|GITHUB|RUNNER|PYTEST)_\w{{1,60}}){_IS_SET_TO}"
)
_HIDDEN_VARIABLE = re.compile(rf"[A-Z]{_IS}\(hidden")
# This many variables in one message are a dump of the environment. Beside a secret or a well-known one, two are.
_VARIABLES_IN_A_DUMP = 5

_START_OF_PATH = r"(?<![\w/.])"
_END_OF_FOLDER = r"(?:[/\\]|(?![\w-]))"
# Where GitHub, GitLab and Jenkins check out, and then any home folder.
_KNOWN_FOLDERS = re.compile(
    _START_OF_PATH + r"(?:file://)?(?:[A-Za-z]:)?[/\\]{1,2}"
    r"(?:(?:(?:home|Users)/runner/work|__w|(?<=\\)a|builds)(?:[/\\]{1,2}[\w.-]+){2}"
    r"|github/workspace|(?:[\w.-]+/){0,4}(?:workspace|_work)/[\w.@-]+|(?:home|Users)[/\\]{1,2}[\w.@-]+|root)[/\\]{1,2}"
)
# Any other absolute path to a source file, up to its last two folders.
_FOLDERS_ABOVE = re.compile(
    r"(?<![\w/.…:\\-])(?:file://)?(?:[A-Za-z]:)?[/\\](?:[\w.@-]{1,99}[/\\]){1,30}?"
    r"(?=(?:[\w.@-]{1,99}[/\\]){2}[\w.-]{1,99}\.(?:py|[cm]?[jt]sx?|java|kt|go|rs|php|rb|cs|ps1|robot|cc|cpp|c|h)\b(?![/\\]))"
)


def without_secrets(text: str) -> str:
    """Hide the passwords, tokens and environment dumps in a message."""
    values: list[str] = []
    for secret in _SECRETS:
        if found := secret.findall(text):
            values += [value.strip("'\"") for _, value in found]
            text = secret.sub(rf"\1{HIDDEN}", text)
    for value in values[:_MOST_VALUES]:
        if len(value) >= _SHORTEST_TELLING and value not in HIDDEN:
            text = text.replace(value, HIDDEN)
    if values:
        text = _CUT_NAME.sub(rf"\1{HIDDEN}", text)
    return _without_variables(_TOKEN.sub(HIDDEN, text))


def _without_variables(text: str) -> str:
    hidden, count = _VARIABLE.subn(rf"\1{HIDDEN}", text)
    has_other_sign = count > 1 and (_WELL_KNOWN_VARIABLE.search(text) or _HIDDEN_VARIABLE.search(text))
    if count >= _VARIABLES_IN_A_DUMP or has_other_sign:
        return hidden
    return text


def without_root(text: str, root: Path) -> str:
    """Drop the project's folder from the paths in a text. It differs between machines, and has no place on the site."""
    if "/" not in text and "\\" not in text:
        return text
    for spelling in _spellings(root):
        text = _without_folder(text, spelling, "")
    return text


def without_machine(text: str, root: Path) -> str:
    """Drop the project's folder from a text's paths, and cut those of any other checkout or home folder short."""
    if "/" not in text and "\\" not in text:
        return text
    text = without_root(text, root)
    for spelling in _checkout_spellings(root):
        text = _without_folder(text, spelling, ELSEWHERE)
    return _FOLDERS_ABOVE.sub(ELSEWHERE, _KNOWN_FOLDERS.sub(ELSEWHERE, text))


def _without_folder(text: str, folder: str, replacement: str) -> str:
    if folder not in text:
        return text
    return re.sub(_START_OF_PATH + re.escape(folder) + _END_OF_FOLDER, replacement, text.replace("file://", ""))


@lru_cache(maxsize=8)
def _spellings(folder: Path) -> tuple[str, ...]:
    if not folder.name:  # The top of the file system, which every path starts with.
        return ()
    return tuple(dict.fromkeys([str(folder), folder.as_posix(), str(folder.resolve())]))


@lru_cache(maxsize=8)
def _checkout_spellings(root: Path) -> tuple[str, ...]:
    """Return the spellings of the repository that a project is a part of, if it is not all of one."""
    for folder in root.parents:
        if (folder / ".git").exists():
            return _spellings(folder)
    return ()
