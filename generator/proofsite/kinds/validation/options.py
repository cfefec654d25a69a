"""The keys of a validation."""

from proofsite.config.sections import Fault, Faults, Texts
from proofsite.config.sources import RecordOptions
from proofsite.model.problems import choose_from, quoted
from proofsite.model.verdicts import Verdict


class ValidationOptions(RecordOptions, frozen=True, kw_only=True):
    """The keys of a validation."""

    counts_layers = True
    mapping_keys = ("layers", "verdicts")
    joins_files = True

    layers: Texts = ()
    decisive: str = ""
    verdicts: dict[Verdict, Texts] = {}

    @property
    def status_fields(self) -> Texts:
        """The field of each layer, once even if the config lists it twice."""
        return tuple(dict.fromkeys(self.layers))

    def faults(self) -> Faults:
        """Yield what is wrong with these keys."""
        yield from super().faults()
        if self.is_mapped and self.decisive and self.decisive not in self.layers:
            problem = f"the decisive layer {quoted(self.decisive)} is not in `layers`"
            yield Fault("decisive", problem, choose_from(self.decisive, self.layers))
