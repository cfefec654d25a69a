from itertools import product

import pytest

from proofsite.kinds.ledger.words import LEGEND
from proofsite.model.verdicts import RANK
from support import row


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


def test_the_legend_and_the_counts_agree_with_the_verdicts(project):
    report = project.ledger(
        *(row(word.word, word.word, notes="shared=p") for word in LEGEND), row("x", camera="no")
    ).export()
    assert [item["verdict"] for item in report["items"][:-1]] == [word.verdict for word in LEGEND]
    counts = {"verified": 2, "partial": 2, "unverified": 1, "unsupported": 1, "failed": 1, "excluded": 1}
    assert report["sources"][0]["verdicts"] == counts


def test_a_lower_level_never_raises_a_row(project):
    levels = ("none", "feed", "pipeline", "id")
    for camera, inject, pipeline in product(["yes", "no"], ["pass", "skip", "fail"], ["p", "inject"]):
        project.ledger(
            *(row(level, level, camera=camera, inject=inject, pipeline=pipeline, notes="shared=p") for level in levels)
        )
        ranks = [RANK[verdict] for verdict in project.verdicts().values()]
        assert ranks == sorted(ranks)
