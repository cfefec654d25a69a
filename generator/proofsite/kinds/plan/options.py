"""The keys of a plan."""

from proofsite.config.sections import Texts
from proofsite.kinds.claims.options import EvidenceOptions
from proofsite.kinds.plan.words import TASK_KEYS, State


class PlanOptions(EvidenceOptions, frozen=True, kw_only=True):
    """The keys of a plan."""

    always_shown = ("state",)
    mapping_keys = ("status", "states")
    words_key = "states"
    cautious_meaning = "open"
    built_in_fields = TASK_KEYS

    status: str = ""
    states: dict[State, Texts] = {}

    @property
    def status_fields(self) -> Texts:
        """The status field alone."""
        return (self.status,)
