import pytest

from support import row
from support.findings import found


@pytest.mark.parametrize(
    ("rule", "offenders", "innocents"),
    [
        ("failed", [row("x", "fail"), row("y", inject="fail")], [row("a", "none")]),
        ("pipeline-without-shared", [row("x", "pipeline")], [row("a", "pipeline", notes="shared=p"), row("b", "feed")]),
        (
            "inject-claimed-live",
            [row(level, level, pipeline="inject") for level in ("id", "id_drop", "pipeline", "feed")],
            [row("a", "none", pipeline="inject"), row("b")],
        ),
        ("unsupported-without-reason", [row("x", "unsupported")], [row("a", "unsupported", notes="why"), row("b")]),
        (
            "pipeline-without-witness",
            [row("x", "pipeline", notes="shared=q", pipeline="q"), row("y", "pipeline", notes="shared=inject")],
            [
                *(row("a", "pipeline", notes="shared=P"), row("b", "id_drop", domain="other")),
                *(row("c", "feed", pipeline="q", notes="shared=z"), row("d", pipeline="inject"), row("e", "pipeline")),
                *(row("f", pipeline="r"), row("g", "pipeline", notes="shared=r")),
            ],
        ),
        (
            "unexplained-none",
            [row("x", "none")],
            [row("a", "none", notes="why"), row("b", "none", camera="no"), row("c")],
        ),
        ("duplicate-row", [row("x")], [row("x"), row("a"), row("a", "none"), row("b"), row("b", domain="e")]),
        ("duplicate-conflict", [row("x"), row("y")], [row("x", "id_drop"), row("y", camera="no"), row("a"), row("a")]),
    ],
)
def test_ledger_rules(project, rule, offenders, innocents):
    project.ledger(*offenders, *innocents).config("rules: {unexplained-none: warning}")
    assert found(project, rule) == [each["id"] for each in offenders]
