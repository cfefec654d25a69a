"""The words of a plan."""

from typing import Literal, get_args

from proofsite.model.verdicts import Word

State = Literal["done", "in-progress", "open", "deferred", "cancelled"]
STATES: tuple[State, ...] = get_args(State)
# The states in which a failure fails a task.
STARTED = ("done", "in-progress")

TIERS = {"F": "Floor", "R": "Raise", "E": "Elite"}

# The keys of a task that hold one text each, and all those that are read besides its id, state and title.
TEXT_KEYS = ("tier", "source", "gate", "verification")
TASK_KEYS = (*TEXT_KEYS, "test_names", "covers", "evidence", "dependencies")

# A record vouches for these, and for `test_names`.
WORDS_OF_A_CLAIM = ("title", "text", "gate", "verification", "covers")

# The flag of evidence whose kind is in no legend, and that of a system which is built but switched off.
UNKNOWN_KIND = "unknown kind"
DARK = "dark"

# The flags of evidence that weighs less than its kind, each with the reason.
FUTURE, NO_SOURCE, NO_PASS, PLACEHOLDER, BAD_NEWS = "future", "no source", "no pass", "placeholder", "bad news"
LOWERED = {
    FUTURE: "is dated in the future",
    NO_SOURCE: "cites no source, so it is only a note",
    NO_PASS: "has a result that is no plain pass, so it is only a note",
    PLACEHOLDER: "is a placeholder",
    BAD_NEWS: "tells of a failure, or of no run",
}

# The kinds of evidence. Proof can verify a task, a note makes it partial, and the rest have no weight.
LEGEND = (
    Word("runtime-verified", "verified", "Proof: the task was seen working in the running system."),
    Word("hermetic-green", "verified", "Proof: a test of the task passed."),
    Word("recorded-note", "partial", "A note: someone wrote down that it works. A plain string counts as one."),
    Word("unverified-import", "unverified", "No weight: a claim that was copied from another document."),
    Word("legacy-plan", "unverified", "No weight: a claim from an older plan."),
    Word("migration-checkpoint", "unverified", "No weight: a record that the plan was moved."),
    Word("owner-decision", "unverified", "No weight: a decision is not a result."),
)

# The rungs of proof, weakest first. A task stands on the one that it earned, whatever it claims.
LADDER = {"claim": "Claim only", "note": "Written note", "hermetic": "Passing test", "runtime": "Seen at runtime"}


def tier_label(tier: str) -> str:
    """Return a tier with its name, if it is a built-in one."""
    if tier in TIERS:
        return f"{tier} ({TIERS[tier]})"
    return tier
