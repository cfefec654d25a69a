"""Runs: where results came from, and whether they can be believed."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from itertools import chain
from typing import Annotated, Literal

from msgspec import Meta, Struct

from proofsite.model.environments import is_of
from proofsite.model.problems import Place, quoted

# For stored files. A commit from one is handed to git, so it must be nothing else.
Commit = Annotated[str, Meta(pattern=r"^[0-9a-f]*\Z")]
Time = Annotated[datetime, Meta(tz=True)]

Cause = Literal[
    "exit",
    "untold",
    "dry run",
    "no files",
    "files gone",
    "signal",
    "unfinished",
    "internal error",
    "never ended",
    "cut short",
    "not loaded",
    "header",
    "summary",
    "cut off",
    "no plan",
    "plan",
    "stopped",
    "no environment",
]

_SENTENCES: dict[Cause, str] = {
    "exit": "{command} exited with {number}, and its files show no failure to explain it.",
    "untold": "{command} exited with {number}, and pytest-bdd's JSON does not show each scenario that failed.",
    "dry run": "{command} asked for a dry run, in which tests pass without being run.",
    "no files": "{command} exited with {number}, and wrote no results.",
    "files gone": "{command} exited with {number}, and its results are gone or were overwritten.",
    "signal": "{command} was ended by signal {number}.",
    "unfinished": "{command} is still running, or was killed along with proofsite.",
    "internal error": "The runner stopped with an internal error.",
    "never ended": "A test started and never ended.",
    "cut short": "The run was stopped before its end.",
    "not loaded": "The runner could not load some of the tests, and has no results for them.",
    "header": "A header counts a failure or an error, and no case under it shows one.",
    "summary": "The runner's closing summary counts a failure that no case shows.",
    "cut off": "The results are cut off: their last line has no line end, or their closing lines are missing.",
    "no plan": "There is no plan, such as 1..3, to show that the tests ran to their end.",
    "plan": "The tests that ran are not those that the plan announced.",
    "stopped": "The runner bailed out or crashed, so some tests may not have run.",
    "no environment": "The environment {environment} must report, and has no results.",
}


class Command(Struct, frozen=True):
    """What a receipt knows a team's command by."""

    name: str
    environment: str
    ci_url: str

    def may_be_for(self, environment: str) -> bool:
        """Tell whether its results may have been an environment's. A path or a field may name what `--env` did not."""
        return not self.environment or is_of(environment, self.environment)

    def __str__(self) -> str:
        words = ["The command"]
        if self.name:
            words.append(quoted(self.name))
        if self.environment:
            words.append(f"on {quoted(self.environment)}")
        return " ".join(words)


class Break(Struct, frozen=True, omit_defaults=True):
    """One sign that a run did not finish, or did not report all that went wrong."""

    cause: Cause
    place: Place
    # These two are for a sign in a receipt. The number is the exit code or the signal.
    command: Command | None = None
    number: int = 0
    # The environment that did not report.
    environment: str = ""

    @property
    def sentence(self) -> str:
        """What happened, for a message."""
        sentence = _SENTENCES[self.cause]
        return sentence.format(command=self.command, number=self.number, environment=quoted(self.environment))


def all_breaks(lists: Iterable[Iterable[Break]]) -> tuple[Break, ...]:
    """Return the breaks in several lists, each once. Files, sources and receipts may share one."""
    return tuple(dict.fromkeys(chain.from_iterable(lists)))


class TreeView(Struct, frozen=True, eq=False):
    """What a receipt says of the files that its command ran on."""

    started: datetime
    # The hash of each file that differed from the commit. None where git could not tell.
    at_start: Mapping[str, str] | None
    at_end: Mapping[str, str] | None


class Run(Struct, frozen=True, gc=False):
    """Where results came from: some files of one source, an earlier report, or a record."""

    # Empty for a record.
    source: str
    files: tuple[str, ...] = ()
    is_earlier: bool = False
    # Empty where they are not known. For a run that is not an earlier one, they come from its receipt.
    commit: str = ""
    time: datetime | None = None
    view: TreeView | None = None
    environment: str = ""
    ci_url: str = ""
    breaks: tuple[Break, ...] = ()
    # The command that should have written its file again did not.
    is_left_over: bool = False
    # Its runner writes some failures as passes, so only an exit code of 0 vouches for those.
    hides_failures: bool = False

    @property
    def occasion(self) -> tuple[str, bool, str, str, TreeView | None]:
        """What it has in common with the runs of the other files that were made along with its own."""
        return self.source, self.is_earlier, self.environment, self.commit, self.view

    @property
    def is_sound(self) -> bool:
        """Whether a pass in it is full proof."""
        return not self.breaks and not self.is_left_over
