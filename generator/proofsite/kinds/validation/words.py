"""The six layers of a native validation, and their words."""

from proofsite.model.facts import Vocabulary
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
        words += [Word(word, verdict, LABELS[layer]) for word, verdict in outcomes.items()]
    return (*words, Word(NOT_RUN, "unverified", "Any layer, also when it is absent"))


LEGEND = _legend()
VOCABULARY = Vocabulary(
    legend=LEGEND,
    layers=tuple(Layer(name, "", "unverified") for name in LABELS),
    decisive="realEnvironmentExecutionStatus",
    columns={"title": TITLE_KEYS},
)
