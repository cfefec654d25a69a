import pytest

from support import row

INJECT = "domain\tid\tcamera\tresult\tkey\tnotes\n"


def test_an_inject_ledger_can_fail_an_id_but_never_raises_one(project):
    project.ledger(row("wired", "none"), row("broken"), row("fine"))
    rows = [
        "d\twired\ttrue\tpass",
        "D\tbroken\ttrue\tfail",
        "d\tbroken\ttrue\tok",
        "d\tonly\ttrue\tok",
        "e\tfine\tno\tfail",
    ]
    report = project.write("site_data/inject.tsv", INJECT + "\n".join(rows)).export()
    assert {(item["group"], item["id"]): item["verdict"] for item in report["items"]} == {
        ("d", "wired"): "unverified",
        ("d", "broken"): "failed",
        ("d", "fine"): "verified",
        ("d", "only"): "unverified",
        ("e", "fine"): "failed",
    }
    assert "id=2 id_drop=0 pipeline=0 feed=0 none=3 unsupported=0 fail=0" in project.run("check", "--only", "rules").out


def test_a_catalog_adds_what_the_ledger_lacks(project):
    project.ledger(row("a"), row("stray")).write("site_data/all.tsv", "domain\tid\tcamera\nd\ta\t\nd\tb\t\nd\tc\tno\n")
    project.config("sources: {e: {kind: ledger, path: site_data/*.tsv, catalog: site_data/all.tsv}}")
    assert project.verdicts() == {"a": "verified", "stray": "verified", "b": "unverified", "c": "excluded"}
    assert [finding["id"] for finding in project.findings("not-in-catalog")] == ["stray"]


def test_extra_columns_and_pairs_in_notes_are_fields(project):
    fields = project.ledger(row(notes='busy_bypass=Force, why="two words"', owner="Kit team")).items()["a"]["fields"]
    assert (fields["owner"], fields["notes.busy_bypass"], fields["notes.why"]) == ("Kit team", "Force", "two words")


def test_every_bad_row_is_listed(project):
    message = project.ledger(row(level="verifed"), row(camera="maybe"), row(id=""), row(inject="so-so")).refused()
    assert [line.split(": ")[0] for line in message.splitlines()[:4]] == [
        f"site_data/live.tsv:{n}" for n in (2, 3, 4, 5)
    ]


@pytest.mark.parametrize("column", ["domain", "id", "camera", "inject", "live_level", "pipeline"])
def test_a_missing_column_is_named(project, column):
    project.ledger(row())
    message = project.write("site_data/live.tsv", project.read("site_data/live.tsv").replace(column, "x", 1)).refused()
    assert f'site_data/live.tsv:1: the column "{column}" is missing' in message


def test_a_catalog_alone_is_a_ledger_with_nothing_proven(project):
    project.write("all.tsv", "domain\tid\nd\ta\n").config(
        "sources: {e: {kind: ledger, path: '*.tsv', catalog: all.tsv}}"
    )
    assert project.verdicts() == {"a": "unverified"}
    assert project.write("all.tsv", "domain\tid\n").rule_counts() == {"empty-source": 1}
