"""What each kind of source knows about an item, beyond its verdict."""

import datetime
import hashlib
from typing import Literal

from msgspec import Struct

from proofsite.model.verdicts import Verdict

Key = tuple[str, str, str]  # source, group, id
Fields = dict[str, str]

Wiring = Literal["pass", "not run", "failed"]
TaskState = Literal["done", "in-progress", "open", "deferred", "cancelled"]
Weight = Literal["proof", "note", "none", "unknown"]
Outcome = Literal["passed", "failed", "error", "skipped"]

LEVELS = ("id", "id_drop", "pipeline", "feed", "none", "unsupported", "fail")
TIERS = {"F": "Floor", "R": "Raise", "E": "Elite"}

# The rungs of proof, weakest first. An item stands on the one that it earned, whatever it claims.
LEDGER_LADDER = {"none": "No live fire", "feed": "Synthetic feed", "pipeline": "Shared pipeline", "id": "This id fired"}
PLAN_LADDER = {"claim": "Claim only", "note": "Written note", "hermetic": "Passing test", "runtime": "Seen at runtime"}

LAYER_LABELS = {
    "materializationStatus": "Materialization",
    "deterministicDispatchStatus": "Dispatch dry run",
    "staticValidationStatus": "Static validation",
    "mockRuntimeStatus": "Mock runtime",
    "pseudoProductionReadinessStatus": "Pseudo-production",
    "realEnvironmentExecutionStatus": "Real environment",
}

# These two call the handler directly, so nothing that they "fire" is live.
SYNTHETIC_PIPELINES = ("inject", "domain_feed")


class Event(Struct, frozen=True, gc=False):
    """A row of a native ledger."""

    camera: bool
    inject: Wiring
    pipeline: str = ""
    shared: str = ""
    in_catalog: bool = True

    @property
    def synthetic(self) -> bool:
        return self.pipeline.casefold() in SYNTHETIC_PIPELINES

    @property
    def values(self) -> Fields:
        return {"camera": str(self.camera).lower(), "inject": self.inject, "pipeline": self.pipeline}


class Evidence(Struct, frozen=True):
    kind: str
    weight: Weight
    source: str = ""
    date: datetime.date | None = None
    note: str = ""
    fields: Fields = {}


class GateCase(Struct, frozen=True):
    key: Key
    outcome: Outcome


class Gate(Struct, frozen=True):
    """One of a task's `test_names`, with the cases of this run that it matches, worst first."""

    name: str
    cases: tuple[GateCase, ...] = ()
    passed: int = 0
    failed: int = 0
    skipped: int = 0
    # The sources that its result comes from: if it is red, only those with a failure.
    sources: tuple[str, ...] = ()
    # Set when the name is hidden, so that `key` stays the same.
    original_key: str = ""

    @property
    def key(self) -> str:
        """What history knows it by. It is not the name, which may be hidden later."""
        return self.original_key or hashlib.sha256(self.name.encode()).hexdigest()[:8]

    @property
    def green(self) -> bool:
        return bool(self.passed) and not self.failed and not self.skipped


class Task(Struct, frozen=True):
    state: TaskState
    tier: str = ""
    origin: str = ""
    gate: str = ""
    verification: str = ""
    gates: tuple[Gate, ...] = ()
    evidence: tuple[Evidence, ...] = ()
    dependencies: tuple[str, ...] = ()

    @property
    def proofs(self) -> list[Evidence]:
        return [entry for entry in self.evidence if entry.weight == "proof"]

    @property
    def gates_green(self) -> bool:
        return bool(self.gates) and all(gate.green for gate in self.gates)

    @property
    def values(self) -> Fields:
        return {
            "state": self.state,
            "tier": self.tier,
            "source": self.origin,
            "gate": self.gate,
            "verification": self.verification,
            "test_names": "\n".join(gate.name for gate in self.gates),
            "evidence": "\n".join(f"{entry.kind} {entry.source}".strip() for entry in self.evidence),
            "dependencies": "\n".join(self.dependencies),
        }


class Layer(Struct, frozen=True, gc=False):
    name: str
    word: str
    verdict: Verdict

    @property
    def label(self) -> str:
        return LAYER_LABELS.get(self.name, self.name)


class Scene(Struct, frozen=True):
    """An item of a validation."""

    layers: tuple[Layer, ...]

    @property
    def values(self) -> Fields:
        return {layer.name: layer.word for layer in self.layers}


class CaseRun(Struct, frozen=True, gc=False):
    outcome: Outcome
    seconds: float | None = None
    message: str = ""
    flaky: bool = False


class Case(Struct, frozen=True):
    """A test, with each of its runs."""

    suite: str
    classname: str
    name: str
    file: str
    runs: tuple[CaseRun, ...]
    # The suite, module or class that this result stands for as a whole, as a failed import does.
    stands_for: str = ""
    # The files of its other runs, where they differ.
    other_files: tuple[str, ...] = ()

    @property
    def values(self) -> Fields:
        return {"suite": self.suite, "classname": self.classname, "file": self.file}
