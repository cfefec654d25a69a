import pytest

from support.regions import refreshed, region


@pytest.mark.parametrize(
    "place",
    [
        "- So %s",
        "| a |\n|---|\n| %s |",
        "> So %s",
        "!!! note\n\n    So %s",
        "# So %s",
        "[^1]: A\n\n    So %s",
        "!!!tip\n\n    So %s",
    ],
)
def test_regions_work_in_containers(docs, place):
    assert refreshed(docs, place % region("count ledger")) == place % region("count ledger", "4")


@pytest.mark.parametrize("place", ["```md\n%s\n```", "~~~\n%s", "    %s", "So `%s`", "- a\n\n  ```\n  %s\n  ```"])
def test_examples_in_code_are_left_alone(docs, place):
    text = place % region("count nowhere", "99")
    assert refreshed(docs, text) == text
