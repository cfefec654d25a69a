"""Bad input: where it is, what is wrong, and how to mend it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

from msgspec import Struct


class Place(Struct, frozen=True, gc=False):
    file: str
    line: int | None = None
    # Stands for the line inside a JSON or YAML tree.
    record: str = ""

    def __str__(self) -> str:
        if self.line:
            return f"{self.file}:{self.line}"
        return f"{self.file}: {self.record}" if self.record else self.file


class Problem(Struct, frozen=True):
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
    return InputError(Problem(Place(place) if isinstance(place, str) else place, problem, remedy))


class Problems:
    """Gathers problems, so that one run lists them all."""

    def __init__(self) -> None:
        self._found: dict[Problem, None] = {}

    def __len__(self) -> int:
        return len(self._found)

    def add(self, place: Place, problem: str, remedy: str) -> None:
        self._found[Problem(place, problem, remedy)] = None

    @contextmanager
    def gathered(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._found.update(dict.fromkeys(error.problems))

    def raise_any(self) -> None:
        if self._found:
            raise InputError(*sorted(self._found, key=lambda found: (found.place.file, found.place.line or 0)))


def closest(word: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    spellings = {name.casefold(): name for name in known}
    matches = get_close_matches(word.casefold(), spellings, n=1, cutoff=cutoff)
    return spellings[matches[0]] if matches else None


def choose_from(word: str, known: Iterable[str]) -> str:
    """The remedy for an unknown word."""
    names = list(known)
    if match := closest(word, names):
        return f"did you mean {quoted(match)}?"
    if not names:
        return "there are none to choose from"
    return f"use one of {', '.join(names[:30])}{', …' * (len(names) > 30)}"


def quoted(text: str) -> str:
    return f'"{shortened(text, 120)}"'


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
