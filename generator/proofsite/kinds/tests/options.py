"""The keys of a source of test results."""

from proofsite.config.sections import Faults
from proofsite.config.sources import SourceOptions, pattern_faults


class TestsOptions(SourceOptions, frozen=True, kw_only=True):
    """The keys of a source of test results."""

    per_run_by_default = True

    # Finds the ids of claims in the names of tests.
    tag_pattern: str = ""

    def faults(self) -> Faults:
        """Yield what is wrong with these keys."""
        yield from super().faults()
        yield from pattern_faults("tag_pattern", self.tag_pattern)
