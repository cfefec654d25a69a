import msgspec
import pytest

from proofsite.model import facts

# Names that addresses are made from, words that verdicts are made from, and our own fixed words. `covers_above` is
# only ever hashed, as a test in test_entries.py shows.
NEVER_HIDDEN = {
    facts.Item: {
        "source",
        "group",
        "id",
        "status",
        "outline",
        "other_files",
        "link_keys",
        "parents_hash",
        "covers_above",
    },
    facts.GroupFacts: {"name"},
    facts.Result: {"check", "word", "under"},
    facts.Recorded: {
        "check",
        "word",
        "under",
        "link_key",
        "passed",
        "skipped",
        "doubtful",
        "rows",
        "homes",
        "test_files",
        "failed",
        "failed_to_run",
        "mended",
    },
    facts.Link: {"field", "owner"},
    facts.SourceFacts: {"name", "kind", "files", "empty_files", "filtered_files", "environments"},
}


@pytest.mark.parametrize("fact", NEVER_HIDDEN)
def test_free_text_has_no_place_in_a_fact_but_where_hiding_looks(fact):
    with_text = {field.name for field in msgspec.structs.fields(fact) if field.type is str or "str" in repr(field.type)}
    assert with_text == {"known", "fields", "flags"} | NEVER_HIDDEN[fact]
