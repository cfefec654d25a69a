"""The pieces of Markdown that many pages of one report share."""

from collections.abc import Callable, Hashable
from typing import TypeVarTuple

from markupsafe import Markup

Arguments = TypeVarTuple("Arguments")

# Pages that share a piece come one after another, so few are lost when the older ones are dropped.
_MOST = 10_000


class Pieces:
    """Makes each piece once. A key must hold all that its piece depends on."""

    def __init__(self) -> None:
        self._made: dict[Hashable, Markup] = {}

    def get(self, key: Hashable, make: Callable[[*Arguments], str], *arguments: *Arguments) -> Markup:
        """Return the piece with some key. If there is none yet, `make` gives it, already escaped."""
        piece = self._made.get(key)
        if piece is None:
            if len(self._made) >= _MOST:
                self._made.clear()
            piece = self._made[key] = Markup(make(*arguments))
        return piece
