"""Every kind, in one list."""

from proofsite.kinds import ledger, plan, requirements, tests, validation
from proofsite.kinds.kind import Kind

# With no `sources:` in the config, the report has its sources in this order.
KINDS: list[Kind] = [
    ledger.KIND,
    plan.KIND,
    requirements.KIND,
    validation.KIND,
    tests.KIND,
]


def kinds_by_name() -> dict[str, Kind]:
    """Return each kind by the name that the config gives it."""
    return {kind.name: kind for kind in KINDS}


def kind_named(name: str) -> Kind:
    """Return the kind with this name."""
    for kind in KINDS:
        if kind.name == name:
            return kind
    raise KeyError(name)


def layer_label(layer: str) -> str:
    """Return what pages call a layer. Every kind is asked, since history outlives a source and its kind."""
    for kind in KINDS:
        if layer in kind.layer_labels:
            return kind.layer_labels[layer]
    return layer


def rung_change(old: str, new: str) -> int:
    """Return how many rungs an item climbed, which is 0 unless both are on the same ladder."""
    for kind in KINDS:
        if old in kind.ladder and new in kind.ladder:
            return kind.height_of(new) - kind.height_of(old)
    return 0


def rung_label(rung: str) -> str:
    """Return what pages call a rung of proof, which is the same for any kind that has it."""
    for kind in KINDS:
        if rung in kind.ladder:
            return kind.ladder[rung]
    return rung or "none"
