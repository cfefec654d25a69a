"""The six layers of a native validation, and their words."""

from proofsite.model.facts import Vocabulary
from proofsite.model.problems import quoted
from proofsite.model.verdicts import NOT_RUN, Layer, Verdict, Word

# The keys that may hold a record's id, title and group. The first that a record has is read.
ID_KEYS = ("sceneId", "id")
TITLE_KEYS = ("sceneName", "name")
GROUP_KEYS = ("archetype", "group")

LABELS = {
    "materializationStatus": "Materialization",
    "deterministicDispatchStatus": "Dispatch dry run",
    "staticValidationStatus": "Static validation",
    "mockRuntimeStatus": "Mock runtime",
    "pseudoProductionReadinessStatus": "Pseudo-production",
    "realEnvironmentExecutionStatus": "Real environment",
}
DECISIVE = "realEnvironmentExecutionStatus"
# Any layer may also say `not-run`.
OUTCOMES: dict[str, dict[str, Verdict]] = {
    "materializationStatus": {"materialized": "verified", "materialization-failed": "failed"},
    "deterministicDispatchStatus": {
        "dispatch-dry-run-pass": "verified",
        "dispatch-ambiguous": "failed",
        "dispatch-no-match": "failed",
    },
    "staticValidationStatus": {"static-validated": "verified", "static-invalid": "failed"},
    "mockRuntimeStatus": {
        "mock-runtime-pass": "verified",
        "mock-runtime-fail": "failed",
        "mock-runtime-not-covered": "unverified",
    },
    "pseudoProductionReadinessStatus": {
        "pseudo-prod-ready": "verified",
        "pseudo-prod-blocked": "unverified",
        "real-env-required": "unverified",
    },
    "realEnvironmentExecutionStatus": {"executed-pass": "verified", "executed-fail": "failed"},
}


def label_of(layer: str) -> str:
    """Return what pages call a layer. A team's own layer goes by its name."""
    return LABELS.get(layer, layer)


def _legend() -> tuple[Word, ...]:
    words = []
    for layer, outcomes in OUTCOMES.items():
        words += [_explained(word, outcome, layer) for word, outcome in outcomes.items()]
    return (*words, Word(NOT_RUN, "unverified", "A layer was not run. One that is absent counts the same."))


def _explained(word: str, outcome: Verdict, layer: str) -> Word:
    """Return the line of the legend for a layer's word, with what that gives the item and not the layer."""
    label = quoted(LABELS[layer])
    if outcome == "failed":
        return Word(word, "failed", f"It failed at {label}.")
    if outcome != "verified":
        return Word(word, outcome, f"It has not passed {label}.")
    if layer == DECISIVE:
        return Word(word, "verified", f"It passed {label}, the layer that decides.")
    return Word(word, "partial", f"It passed {label}, which does not verify it.")


def legend_for_layers(legend: tuple[Word, ...], decisive: str) -> tuple[Word, ...]:
    """Return a team's own words for several layers. Each is about one layer, and not about the whole item."""
    needed = f"in {quoted(decisive)}" if decisive else "in every layer that counts"
    meanings: dict[Verdict, str] = {
        "verified": f"The layer passed. An item is verified only with a pass {needed}, and no failure.",
        "partial": "The layer partly passed.",
        "unverified": "The layer has not passed.",
        "unsupported": "The layer cannot be run.",
        "failed": "The layer failed, which fails the item.",
        "excluded": "The layer does not count. An item is excluded only if none does.",
    }
    return tuple(Word(word.word, word.verdict, meanings[word.verdict]) for word in legend)


LEGEND = _legend()
VOCABULARY = Vocabulary(
    legend=LEGEND,
    layers=tuple(Layer(name, "", "unverified") for name in LABELS),
    decisive=DECISIVE,
    columns={"title": TITLE_KEYS},
)
