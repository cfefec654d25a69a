"""The words that all kinds of claim share."""

from proofsite.model.verdicts import Word

# The keys of a claim that each hold a list.
LIST_KEYS = ("test_names", "covers", "evidence", "parents", "environments")
# A record vouches for these, for `test_names`, and for the title and text of the claim's parents.
WORDS_OF_A_CLAIM = ("title", "text", "gate", "verification", "covers")
# The known field with a hash of any more words that a format counts as part of the text. It is never shown.
MORE_WORDS = "more words"
# The fields of evidence and of sign-offs.
PROOF_FIELDS = ("source", "note", "date", "by")
# Stands before the name of a team's own field, where a format needs that name for a built-in one.
OWN = "own."

# The flag of evidence whose kind is in no legend.
UNKNOWN_KIND = "unknown kind"

# The flags of evidence that weighs less than its kind, each with the reason.
FUTURE, NO_SOURCE, NO_PASS, PLACEHOLDER, BAD_NEWS = "future", "no source", "no pass", "placeholder", "bad news"
LOWERED = {
    FUTURE: "is dated in the future",
    NO_SOURCE: "cites no source, so it is only a note",
    NO_PASS: "has a result that is no plain pass, so it is only a note",
    PLACEHOLDER: "is a placeholder",
    BAD_NEWS: "tells of a failure, or of no run",
}

# The words of evidence and of `verification` that do not explain themselves.
TERMS = {
    "hermetic-green": "someone wrote down that a self-contained test passed",
    "runtime-verified": "someone wrote down that it was seen working in the running system",
    "hermetic-test": "a self-contained test, which needs no live system",
}

# The kinds of evidence. Proof can verify a task, a note makes it partial, and the rest have no weight.
LEGEND = (
    Word("runtime-verified", "verified", "Proof: the task was seen working in the running system."),
    Word("hermetic-green", "verified", "Proof: a self-contained (hermetic) test of the task passed."),
    Word("recorded-note", "partial", "A note: someone wrote down that it works. A plain string counts as one."),
    Word("unverified-import", "unverified", "No weight: a claim that was copied from another document."),
    Word("legacy-plan", "unverified", "No weight: a claim from an older plan."),
    Word("migration-checkpoint", "unverified", "No weight: a record that the plan was moved."),
    Word("owner-decision", "unverified", "No weight: a decision is not a result."),
)
