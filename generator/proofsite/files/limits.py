"""How much input is read. Each limit is far above real use, and stops a runaway file early."""

from proofsite.model.problems import InputError, Place, refusal

MAX_BYTES = 256 * 1024 * 1024
MAX_ITEMS = 1_000_000
MAX_DEPTH = 200


def too_large(file: str) -> InputError:
    """Return the error for a file of too many bytes."""
    return refusal(file, f"it is larger than the limit of {MAX_BYTES >> 20} MB", "split it into several files")


def too_many(file: str) -> InputError:
    """Return the error for a source of too many items."""
    return refusal(file, f"it passes the limit of {MAX_ITEMS:,} items in one source", "split it into several sources")


def too_deep(place: Place | str) -> InputError:
    """Return the error for a tree of too many levels."""
    return refusal(place, f"it nests deeper than the limit of {MAX_DEPTH} levels", "flatten it")
