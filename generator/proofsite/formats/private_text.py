"""Taking secrets, and the folders of the machine that ran the tests, out of what a runner wrote.

Every pattern has a fixed start or a bounded length, so that no message takes long.
"""

import re
from functools import lru_cache
from pathlib import Path

from proofsite.model.facts import HIDDEN

# Stands for the start of a path that was cut off.
ELSEWHERE = "…/"

_VALUE = r"""(?:b?"[^"\n]*"?|b?'[^'\n]*'?|[^\s,;&)}\]]+)"""
_SECRET_WORD = r"(?:token|secret|passw(?:or)?d|passphrase|_pass|pwd|credentials?|(?:api|access|private|_)[_-]?key)"
_IS = r"""\\?["']?[ \t]{0,3}(?:=>|[=:](?![=:]))[ \t]{0,3}"""
# In each, the first group is kept and the rest is hidden.
_SECRETS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(\benviron\(\{).*",
        r"(://)[^\s/]{1,2000}(?=@)",
        rf"""((?:authorization|cookie){_IS})(?:b?"[^"\n]*"?|b?'[^'\n]*'?|.+)""",
        r"(\bbearer )(?!tokens?\b)[\w.~+/=-]{6,}",
        rf"({_SECRET_WORD}(?:_\w{{1,20}})?{_IS}){_VALUE}",
        rf"(--[a-z-]{{0,30}}{_SECRET_WORD}(?: |', ')(?!-))[^\s']+",
        r"([?&](?:key|sig|code|auth|[\w-]{0,20}signature)=)[^\s&'\"]+",
        r"(-----BEGIN [A-Z ]{0,30}PRIVATE KEY-----)[\s\S]*",
    )
)
# Tokens of GitHub, GitLab, Slack, AWS, Stripe and OpenAI, and JSON web tokens.
_TOKEN = re.compile(
    r"(?<![\w-])(?:gh[pousr]_|github_pat_|gl(?:pat|cbt|dt)-|xox[a-z]-|A[KS]IA|sk_live_|sk-|eyJ)[\w.-]{16,}"
)
_VARIABLE = re.compile(rf"""((?<!\w)[A-Z][A-Z0-9_]{{1,60}}(?:["']?: ?(?=b?["'])|["']=>|=(?!=)))(?!\(hidden){_VALUE}""")
# This many variables in one message are a dump of the environment.
_VARIABLES_IN_A_DUMP = 3

_START_OF_PATH = r"(?<![\w/.])"
_END_OF_FOLDER = r"(?:[/\\]|(?![\w-]))"
# Where GitHub, GitLab and Jenkins check out, and then any home folder.
_KNOWN_FOLDERS = re.compile(
    _START_OF_PATH + r"(?:file://)?(?:[A-Za-z]:)?[/\\]+"
    r"(?:(?:(?:home|Users)/runner/work|__w|(?<=\\)a|builds)(?:[/\\]+[\w.-]+){2}"
    r"|github/workspace|(?:[\w.-]+/){0,4}(?:workspace|_work)/[\w.@-]+|(?:home|Users)[/\\]+[\w.@-]+|root)[/\\]+"
)
# Any other absolute path to a source file, up to its last two folders.
_FOLDERS_ABOVE = re.compile(
    r"(?<![\w/.…:\\-])(?:file://)?(?:[A-Za-z]:)?[/\\](?:[\w.@-]{1,99}[/\\]){1,30}?"
    r"(?=(?:[\w.@-]{1,99}[/\\]){2}[\w.-]{1,99}\.(?:py|[cm]?[jt]sx?|java|kt|go|rs|php|rb|cs|cc|cpp|c|h)\b(?![/\\]))"
)


def without_secrets(text: str) -> str:
    """Hide the passwords, tokens and environment dumps in a message."""
    for secret in _SECRETS:
        text = secret.sub(rf"\1{HIDDEN}", text)
    text = _TOKEN.sub(HIDDEN, text)
    hidden, count = _VARIABLE.subn(rf"\1{HIDDEN}", text)
    if count + text.count(HIDDEN) >= _VARIABLES_IN_A_DUMP:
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
