import pytest

from proofsite.kinds.levels import LEGEND
from proofsite.model.verdicts import MEANINGS, RANK, VERDICTS
from support import row

INJECT = "domain\tid\tcamera\tresult\tkey\tnotes\n"


@pytest.mark.parametrize(
    ("level", "cells", "verdict", "rung", "reason"),
    [
        ("id", {}, "verified", "id", "result was asserted"),
        ("id_drop", {}, "verified", "id", "dropped"),
        (" ID ", {"camera": "Y", "inject": ""}, "verified", "id", "asserted"),
        ("pipeline", {"notes": "shared=p"}, "partial", "pipeline", "may never have been fired"),
        ("pipeline", {"notes": "See (Shared=p)."}, "partial", "pipeline", "shares"),
        ("pipeline", {}, "unverified", "none", "name no shared pipeline"),
        ("pipeline", {"notes": "shared="}, "unverified", "none", "name no shared"),
        ("pipeline", {"notes": "not_shared=p"}, "unverified", "none", "name no shared"),
        ("pipeline", {"notes": "shared=<pipeline_id>"}, "unverified", "none", "name no shared"),
        ("feed", {}, "partial", "feed", "synthetic payload"),
        ("id", {"pipeline": "inject"}, "unverified", "none", "wiring only"),
        ("id_drop", {"pipeline": "Domain_Feed"}, "unverified", "none", "wiring only"),
        ("feed", {"pipeline": "domain_feed"}, "unverified", "none", "wiring only"),
        ("pipeline", {"pipeline": "inject", "notes": "shared=p"}, "unverified", "none", "wiring only"),
        ("none", {}, "unverified", "none", "inject passed"),
        ("", {"inject": "skip"}, "unverified", "none", "Nothing fired"),
        ("unsupported", {"pipeline": "inject"}, "unsupported", "none", "no dependable way"),
        ("fail", {}, "failed", "none", "not the expected"),
        ("fail", {"camera": "no", "inject": "fail"}, "failed", "none", "not the expected"),
        ("id", {"inject": "register_failed"}, "failed", "none", "inject failed"),
        ("none", {"camera": "0", "inject": "fail"}, "failed", "none", "inject failed"),
        ("id", {"camera": "false"}, "excluded", "none", "not a goal"),
        ("pipeline", {"camera": "n"}, "excluded", "none", "not a goal"),
    ],
)
def test_verdicts(project, level, cells, verdict, rung, reason):
    item = project.ledger(row("a", level, **cells)).items()["a"]
    assert (item["verdict"], item["rung"]) == (verdict, rung)
    assert reason in item["reason"]
    assert ("To raise:" in project.ok("show", "a").out) == (verdict != "verified")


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


def test_a_repeat_counts_once_with_its_worst_verdict(project):
    project.ledger(
        *(row("a"), row("a", "fail")),
        *(row("b", "pipeline", notes="shared=p"), row("b", "feed")),
        *(row("c", camera="no"), row("c", "none")),
    )
    items = project.items()
    assert [(item["verdict"], item["status"]) for item in items.values()] == [
        ("failed", "fail"),
        ("partial", "feed"),
        ("unverified", "none"),
    ]
    project.ok("generate")
    rows = project.read("docs_src/report/ledger/d/a.md").partition("## Every row")[2]
    assert "| id | ✓ verified |" in rows
    assert "| fail | ✗ failed |" in rows


def test_groups_ignore_letter_case_and_ids_do_not(project):
    items = project.ledger(row("a", domain="WAR"), row("A", domain="war"), row("b", domain="war")).items()
    assert {name: item["group"] for name, item in items.items()} == {"a": "war", "A": "war", "b": "war"}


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


def test_the_legend_and_the_counts_agree_with_the_verdicts(project):
    report = project.ledger(
        *(row(word.word, word.word, notes="shared=p") for word in LEGEND), row("x", camera="no")
    ).export()
    assert [item["verdict"] for item in report["items"][:-1]] == [word.verdict for word in LEGEND]
    counts = {"verified": 2, "partial": 2, "unverified": 1, "unsupported": 1, "failed": 1, "excluded": 1}
    assert report["sources"][0]["verdicts"] == counts


def test_the_order_of_verdicts():
    assert sorted(VERDICTS, key=RANK.get) == ["failed", "unverified", "unsupported", "partial", "verified", "excluded"]
    assert tuple(MEANINGS) == VERDICTS
