"""Sources and groups that have a new name. A report stores these, so every later release must read the type."""

from collections.abc import Iterable

from msgspec import Struct


class Move(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A source's old name and its last or, with a `group`, those of a group in the source that has this name now."""

    source: str
    group: str = ""
    to: str


class Moves:
    """Tells what a source or group is called now."""

    def __init__(self, moves: Iterable[Move]) -> None:
        self._names = {(move.source, move.group.casefold()): move.to for move in moves}

    def __bool__(self) -> bool:
        return bool(self._names)

    def source(self, name: str) -> str:
        """Return the name that a source has now."""
        return self._names.get((name, ""), name)

    def group(self, source: str, name: str) -> str:
        """Return the name that a group has now. Its source may go by any of its names."""
        if not name:
            return name
        return self._names.get((self.source(source), name.casefold()), name)
