import pytest

from support import row


@pytest.mark.parametrize(
    ("budget", "excess"),
    [
        ({"status": ["none", "FEED"], "max": 3}, []),
        ({"status": ["none", "feed"], "max": 2}, [1]),
        ({"status": "none", "group": "E", "max": 0}, [1]),
        ({"verdict": "unverified", "max": 0}, [2]),
    ],
)
def test_budgets_leave_excluded_items_out(project, budget, excess):
    project.ledger(
        row("a", "none"), row("b", "feed"), row("c", "none", domain="e"), row("d", "none", camera="no"), row("e")
    )
    project.config({"budgets": [{"source": "ledger", **budget}]})
    assert [finding["excess"] for finding in project.findings("budget")] == excess
