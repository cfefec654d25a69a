"""The keys of a source of test results."""

from proofsite.config.sections import Fault, Faults, Texts
from proofsite.config.sources import StatusOptions, pattern_faults
from proofsite.kinds.tests.words import Outcome
from proofsite.model.verdicts import Verdict

# What a mapping's words make of a test.
OUTCOMES: dict[Verdict, Outcome] = {"verified": "passed", "failed": "failed", "unverified": "skipped"}


class TestsOptions(StatusOptions, frozen=True, kw_only=True):
    """The keys of a source of test results."""

    per_run_by_default = True
    built_in_fields = ("classname", "file", "message", "seconds", "date", "verifies", "tags")
    passed_on_fields = ()

    # Finds the ids of claims in the names of tests.
    tag_pattern: str = ""

    @property
    def is_mapped(self) -> bool:
        """Whether any key of a mapping is set. A runner's own format has no use for those that find records either."""
        return super().is_mapped or any((self.records, self.delimiter, self.columns, self.sheet))

    @property
    def guarded_fields(self) -> Texts:
        """The field without which a failure would not reach its claim."""
        return () if "verifies" in self.fields else ("verifies",)

    def faults(self) -> Faults:
        """Yield what is wrong with these keys."""
        yield from super().faults()
        yield from pattern_faults("tag_pattern", self.tag_pattern)
        if self.title:
            yield Fault("title", "a test has a name and no title", "remove `title`, or add its field to `id`")
        for verdict, words in self.verdicts.items():
            if words and verdict not in OUTCOMES:
                yield Fault("verdicts", f"a test is never {verdict}", "use verified, failed or unverified")
