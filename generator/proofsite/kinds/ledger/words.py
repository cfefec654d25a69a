"""The words of a coverage ledger."""

from typing import Literal

from proofsite.model.facts import WEAK_PASS, Vocabulary
from proofsite.model.verdicts import Verdict, Word

Wiring = Literal["pass", "not run", "failed"]

# A row's two checks.
LIVE_FIRE = "live fire"
INJECT = "inject"
# The flag of an id that the source's catalog lacks.
NOT_IN_CATALOG = "not in catalog"

LEGEND = (
    Word("id", "verified", "This id was fired for real, and the expected result was asserted."),
    Word("id_drop", "verified", "This id was fired for real, and was dropped for the reason that was expected."),
    Word(
        "pipeline", "partial", "This id is said to share a pipeline with others. It may never have been fired itself."
    ),
    Word("feed", "partial", "Only the feed was called, with a synthetic payload. That skips the real trigger."),
    Word("none", "unverified", "Nothing fired this id in this run."),
    Word("unsupported", "unsupported", "There is no dependable way to fire this id."),
    Word("fail", "failed", "This id was fired, and the result was not the expected one."),
)
LEVELS = {word.word: word for word in LEGEND}
VOCABULARY = Vocabulary(legend=LEGEND, levels=tuple(LEVELS))

TERMS = (
    ("Level", "how far the id was exercised, by the ledger's own word"),
    ("Camera", "whether it is a goal to fire the id for real"),
    ("Inject", "a check that calls the id's handler directly, and so proves only its wiring"),
    ("Pipeline", "the path by which an id is fired"),
)

# The rungs of proof, weakest first. A row stands on the one that it earned, whatever it claims.
LADDER = {"none": "No live fire", "feed": "Synthetic feed", "pipeline": "Shared pipeline", "id": "This id fired"}
# The levels that claim a live fire, each with its rung.
RUNG_OF_LEVEL = {"id": "id", "id_drop": "id", "pipeline": "pipeline", "feed": "feed"}

# An inject proves wiring only, so it can fail a row but never raises one.
OUTCOME_OF_WIRING: dict[Wiring, Verdict] = {"pass": "unverified", "not run": "unverified", "failed": "failed"}
FLAGS_OF_WIRING: dict[Wiring, frozenset[str]] = {"pass": frozenset([WEAK_PASS])}
# These two call the handler directly, so nothing that they "fire" is live.
SYNTHETIC_PIPELINES = ("inject", "domain_feed")
