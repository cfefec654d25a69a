"""Bad input: where it is, what is wrong, and how to mend it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from msgspec import Struct

_MOST_CHOICES = 30


class Place(Struct, frozen=True, gc=False):
    """A spot in a file."""

    file: str
    line: int | None = None
    # Stands for the line inside a JSON or YAML tree.
    record: str = ""

    def __str__(self) -> str:
        if self.line:
            return f"{self.file}:{self.line}"
        if self.record:
            return f"{self.file}: {self.record}"
        return self.file


class Problem(Struct, frozen=True):
    """One fault in the input."""

    place: Place
    problem: str
    remedy: str

    def __str__(self) -> str:
        return f"{self.place}: {self.problem}; {self.remedy}"


class InputError(Exception):
    """One or more problems that stop a command with exit 2."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def refusal(place: Place | str, problem: str, remedy: str) -> InputError:
    """Return the error for one problem, to be raised."""
    if isinstance(place, str):
        place = Place(place)
    return InputError(Problem(place, problem, remedy))


class Problems:
    """Gathers problems, so that one run lists them all."""

    def __init__(self) -> None:
        self._found: dict[Problem, None] = {}

    def add(self, place: Place, problem: str, remedy: str) -> None:
        """Note a problem, unless the same one is noted already."""
        self._found[Problem(place, problem, remedy)] = None

    @contextmanager
    def gathered(self) -> Iterator[None]:
        """Run a block, and note the problems of any InputError that ends it."""
        try:
            yield
        except InputError as error:
            self._found.update(dict.fromkeys(error.problems))

    def raise_any(self) -> None:
        """Raise all the problems so far, in the order of their files and lines."""
        if self._found:
            raise InputError(*sorted(self._found, key=lambda found: (found.place.file, found.place.line or 0)))


def closest(word: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    """Return the known word that is most like this one, if any is near enough."""
    spellings = {name.casefold(): name for name in known}
    matches = get_close_matches(word.casefold(), spellings, n=1, cutoff=cutoff)
    return spellings[matches[0]] if matches else None


def choose_from(word: str, known: Iterable[str]) -> str:
    """Return the remedy for an unknown word."""
    names = list(known)
    if match := closest(word, names):
        return f"did you mean {quoted(match)}?"
    if not names:
        return "there are none to choose from"
    if len(names) > _MOST_CHOICES:
        names = [*names[:_MOST_CHOICES], "…"]
    return f"use one of {', '.join(names)}"


def quoted(text: str) -> str:
    """Return a user's text in quotes, cut to fit in a message."""
    return f'"{shortened(text, 120)}"'


def shortened(text: str, length: int) -> str:
    """Cut text to a length, and mark the cut."""
    if len(text) <= length:
        return text
    return text[: length - 1] + "…"
