import json
from pathlib import Path

import msgspec
import pytest

from proofsite.history.loading import load_published
from proofsite.model.published import FORMAT
from support.stored import SAMPLES, STORED_TYPES, fields_of, fields_used, opened, stored_json

# Fields of shared types that no stored file can have: those of plans, which are never kept, and one of the judge's.
NEVER_STORED = {"KeptResult.under", "KeptSource.fields", "Vocabulary.states", "Break.environment"}
REPORTS = [path.relative_to(SAMPLES).as_posix() for path in sorted(SAMPLES.glob("[0-9]*/**/report.json"))]


def test_the_sample_of_todays_format_has_every_stored_field():
    used = set(fields_used(list(opened(SAMPLES / str(FORMAT)))))
    assert fields_of(STORED_TYPES) - used == NEVER_STORED, (
        "An older release would drop a new field: see 'Stored formats' in docs_src/architecture.md."
    )


def lost(stored, now, place="$"):
    """The place of each stored value that has changed or is gone."""
    if isinstance(stored, dict) and isinstance(now, dict):
        return [each for key in stored for each in lost(stored[key], now.get(key, ...), f"{place}.{key}")]
    if isinstance(stored, list) and isinstance(now, list) and len(stored) <= len(now):
        return [each for index, value in enumerate(stored) for each in lost(value, now[index], f"{place}[]")]
    return [] if stored == now else [place]


@pytest.mark.verifies("P-29")
@pytest.mark.parametrize("name", REPORTS)
def test_a_stored_report_is_written_back_with_all_that_it_had(name):
    stored = stored_json(SAMPLES / name) | {"format": FORMAT}
    now = json.loads(msgspec.json.encode(load_published(str(SAMPLES / name), Path())))
    reshaped = {"$.items[].records", "$.kept.sources[].claims[].tests"} if name.startswith("1-early") else set()
    assert set(lost(stored, now)) <= reshaped
