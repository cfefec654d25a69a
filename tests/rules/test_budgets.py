import pytest

from support import row
from support.growth import assert_linear
from support.shapes import with_areas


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


def test_many_budgets_take_linear_work(project):
    def check(size):
        budgets = [{"source": "rows", "group": f"area{n}", "verdict": "verified", "max": 8} for n in range(size)]
        budgets += [{"source": "rows", "status": "pass", "max": 8 * size + n} for n in range(size)]
        with_areas(project, size, budgets=budgets).ok("check", "--only", "rules")

    assert_linear(check, 12)
