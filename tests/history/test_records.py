from datetime import UTC, datetime
from types import SimpleNamespace

from proofsite.history.records import added_records, lost_a_failure
from proofsite.model.published import PublishedRecord
from support.growth import assert_linear


def test_records_in_many_environments_are_compared_once_each():
    def compare(size):
        time = datetime(2026, 1, 1, tzinfo=UTC)
        records = [PublishedRecord(environment=f"rig{n}", time=time, passed="a", failed="b") for n in range(size)]
        claim = SimpleNamespace(records=records)
        assert not added_records(claim, claim) and not lost_a_failure(claim, claim)
        assert lost_a_failure(claim, SimpleNamespace(records=records[:-1]))

    assert_linear(compare, 20)
