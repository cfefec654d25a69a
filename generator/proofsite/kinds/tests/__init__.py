"""Test results. Cases with the same suite, class and name are one item, and other items' links may name them."""

from proofsite.config.sources import SourceOptions
from proofsite.kinds.kind import Kind
from proofsite.kinds.tests import cases, gates, joining, source_files, verdicts, view, words


class TestsOptions(SourceOptions, frozen=True, kw_only=True):
    """The keys of a source of test results."""

    per_run_by_default = True


KIND = Kind(
    name="tests",
    options=TestsOptions,
    finish=joining.joined_by_name,
    joined=joining.joined_runs,
    legend=words.LEGEND,
    field_names=("message", "file", "suite", "classname"),
    own_values=cases.own_values,
    files_of=source_files.files_of,
    ruling_for=verdicts.ruling_for,
    index=gates.finder_for,
    counts_results=True,
    stands_for=cases.whole_of,
    lies_in=cases.lies_in,
    view=view.TestsView,
    templates=__name__,
)
