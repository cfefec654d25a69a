"""The words of a plan."""

from typing import Literal, get_args

from proofsite.kinds.claims.words import LIST_KEYS

State = Literal["done", "in-progress", "open", "deferred", "cancelled"]
STATES: tuple[State, ...] = get_args(State)
# The states in which a failure fails a task.
STARTED = ("done", "in-progress")

TIERS = {"F": "Floor", "R": "Raise", "E": "Elite"}

GATE_TERM = ("Gate", "what a task must pass")
TIER_TERM = (
    "Tier",
    "how far a task goes. F (Floor) is the least that is needed, R (Raise) is more, and E (Elite) most",
)

# The keys of a task that hold one text each, and all those that are read besides its id, state and title.
TEXT_KEYS = ("tier", "source", "gate", "verification")
TASK_KEYS = (*TEXT_KEYS, *LIST_KEYS, "dependencies")

# The flag of a system which is built but switched off.
DARK = "dark"

# The rungs of proof, weakest first. A task stands on the one that it earned, whatever it claims.
LADDER = {
    "claim": "Claim only",
    "note": "Note or partial pass",
    "hermetic": "Passing test",
    "runtime": "Seen at runtime",
}


def tier_label(tier: str) -> str:
    """Return a tier with its name, if it is a built-in one."""
    if tier in TIERS:
        return f"{tier} ({TIERS[tier]})"
    return tier
