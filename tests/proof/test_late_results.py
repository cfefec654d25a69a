from datetime import UTC, datetime, timedelta

from proofsite.model.kept import KeptItem, KeptResult, KeptRun, KeptSource
from proofsite.proof.late_results import with_late_results
from support.growth import assert_linear


def shards(size, commit, outcome):
    start = datetime(2026, 1, 1, tzinfo=UTC)
    runs = [KeptRun((f"{n}.xml",), commit, start + timedelta(seconds=n)) for n in range(size)]
    place = ("a.xml", 1, "")
    items = [KeptItem("g", f"t{n}", "", place, (KeptResult(n, "test", "", outcome, place),)) for n in range(size)]
    return KeptSource(name="unit", kind="tests", runs=tuple(runs), items=tuple(items))


def precedes(commit, other):
    return commit < other


def test_a_late_shard_is_not_held_against_each_kept_one():
    def join(size):
        older, newer = shards(size, "a", "failed"), shards(size, "b", "verified")
        assert with_late_results(older, newer, precedes, lambda *_: False).items == newer.items
        assert with_late_results(newer, older, precedes, lambda *_: False) is None

    assert_linear(join, 20)
