from support import row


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
