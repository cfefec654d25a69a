"""Test results. Cases with the same suite, class and name are one item, and other items' links may name them."""

from proofsite.kinds.kind import Kind
from proofsite.kinds.tests import (
    cases,
    contents,
    gates,
    joining,
    options,
    rules,
    shelves,
    source_files,
    verdicts,
    view,
    words,
)
from proofsite.kinds.tests.recorded import failures_on

KIND = Kind(
    name="tests",
    options=options.TestsOptions,
    finish=joining.joined_by_name,
    joined=joining.joined_runs,
    legend=words.LEGEND,
    field_names=("message", "file", "suite", "classname", "verifies"),
    own_values=cases.own_values,
    values_in_results=cases.values_in_results,
    files_of=source_files.files_of,
    ruling_for=verdicts.ruling_for,
    index=gates.finder_for,
    failures_on=failures_on,
    tags_of=cases.tags_of,
    failures_around=shelves.failures_around,
    counts_results=True,
    stands_for=cases.whole_of,
    lies_in=contents.lies_in,
    contents_of=contents.contents_of,
    homes_of=cases.homes_of,
    rules=rules.RULES,
    view=view.TestsView,
)
