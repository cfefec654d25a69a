import pytest

RECORDS = [{"id": "a", "status": "passed"}, {"id": "b", "status": "failed"}]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("r.json", RECORDS),
        ("r.json", {"run 1": {"cases": RECORDS}}),
        ("r.json", {"tool": "x", "cases": {"a": {"status": "passed"}, "b": {"status": "failed"}}}),
        ("r.json", {"a": "passed", "b": "failed"}),
        ("r.yml", {"suites": [{"name": "s", "cases": RECORDS[:1]}, {"name": "t", "cases": RECORDS[1:]}]}),
        ("r.tsv", "a\tpassed\nb\tfailed\n"),
        ("it's #1.csv", "# exported\nid;'odd': status\na;passed\nb;failed\n"),
    ],
)
def test_shapes(project, name, content):
    project.write(f"site_data/{name}", content).ok("init")
    assert project.verdicts() == {"a": "verified", "b": "failed"}
