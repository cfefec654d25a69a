"""What single lines of TAP say: versions 12 to 14, and the kernel's KTAP."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from proofsite.files.tree import Tree, name_key
from proofsite.files.yaml_text import parse_yaml
from proofsite.formats.runner_text import LONGEST_TEXT, uncoloured
from proofsite.model.problems import InputError

VERSION = re.compile(r"(K?)TAP version \d+$", re.IGNORECASE)
PLAN = re.compile(r"1\.\.(\d{1,15})\s*(?:#\s*(.*))?$")
POINT = re.compile(r"(not )?ok(?:\s+(\d{1,15}))?(?:\s+(.*))?$")
# A line that starts like a failure is one, whatever follows.
_ODD_FAILURE = re.compile(r"(not )ok\b()(.*)")

_KERNEL_TIME = re.compile(r"(?:<\d>)?\[ *\d+\.\d+\](?:\[ *[TC]\d+\])? ?")
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_DASH = re.compile(r"^[-–—](?:\s|$)")
_ESCAPE = re.compile(r"\\([\\#])")
# Escapes are matched so that they are passed over. A `#` with no space on either side is part of a word or an address.
_HASH = re.compile(r"\\.|(?P<hash>(?<!\S)#|#(?=\s))")
_DIRECTIVE = re.compile(r"\s*(?:(?i:(skip|todo))\S*|(XFAIL|XPASS|TIMEOUT|ERROR)\b:?)")
# What node-tap, kselftest and Bats add to a description. It differs from run to run.
_REMARK = re.compile(r"\s*(?:time=[\d.]+m?s|exit=\d+|in \d+ ?ms|timeout after \d+s)(?:\s|$)")
_YAML_KEY = re.compile(r"([A-Za-z_][\w -]*):(?:\s|$)")


@dataclass(slots=True)
class Point:
    """A line that starts with `ok` or `not ok`."""

    line: int
    is_ok: bool
    number: int | None = None
    description: str = ""
    # In lower case, such as `skip`.
    directive: str = ""
    reason: str = ""
    # It opens a brace that is not closed yet, so its subtests may follow it.
    has_open_brace: bool = False
    # The lines of each entry of its YAML block, by the `name_key` of the entry.
    entries: dict[str, list[str]] = field(default_factory=dict)

    def add_yaml(self, text: str) -> None:
        """Take a line of its YAML block, less the block's indentation."""
        if key := _YAML_KEY.match(text):
            self.entries.pop(name_key(key[1]), None)
            self.entries[name_key(key[1])] = [text]
        elif self.entries:
            next(reversed(self.entries.values())).append(text)

    def diagnostic(self, key: str) -> Tree:
        """Return one value of its YAML block. Each is parsed alone, since runners write others that are no YAML."""
        if key not in self.entries:
            return None
        with suppress(InputError):
            for document in parse_yaml("\n".join(self.entries[key]), ""):
                if isinstance(document, dict):
                    return next(iter(document.values()), None)
        return self.first_line(key)

    def first_line(self, key: str) -> str:
        """Return what follows a key of its YAML block on the same line, without parsing it."""
        if key not in self.entries:
            return ""
        return self.entries[key][0][:LONGEST_TEXT].partition(":")[2].strip(" '\"")


def plain_lines(text: str) -> Iterator[str]:
    """Yield the lines of a file without colours and the kernel's times, and with kselftest's subtests indented."""
    is_kselftest = is_quoted = False
    for line in _COLOUR.sub("", text).replace("\N{NO-BREAK SPACE}", " ").split("\n"):
        if time := _KERNEL_TIME.match(line):
            line = line[time.end() :]
        # kselftest puts `# ` before all that a program prints, which may be TAP of its own.
        if line.startswith("# selftests: "):
            is_kselftest, is_quoted = True, False
        elif is_kselftest and line.startswith("# "):
            is_quoted = is_quoted or bool(VERSION.match(line[2:]))
            if is_quoted:
                line = f"  {line[2:]}"
        elif is_kselftest and POINT.match(line):
            is_kselftest = False
        yield line.rstrip()


def point_in(text: str, line: int, is_ktap: bool) -> Point | None:
    """Return the test point that a line is, if it is one."""
    found = POINT.match(text) or _ODD_FAILURE.match(text)
    if not found:
        return None
    point = Point(line, is_ok=not found[1], number=int(found[2]) if found[2] else None)
    rest = found[3] or ""
    end = len(rest)
    for mark in _HASH.finditer(rest):
        if not mark["hash"]:
            continue
        directive = _DIRECTIVE.match(rest, mark.end())
        # KTAP has no `#` in a description.
        if directive or is_ktap or _REMARK.match(rest, mark.end()):
            end = min(end, mark.start())
        if directive:
            point.directive = (directive[1] or directive[2]).lower()
            point.reason = unescaped(rest[directive.end() :])
            break
    point.description = unescaped(_DASH.sub("", rest[:end]))
    point.has_open_brace = text.endswith(" {") or point.description.endswith(" {")
    return point


def unescaped(text: str) -> str:
    """Return a description or a reason as it was meant."""
    return uncoloured(_ESCAPE.sub(r"\1", text))
