import pytest

from proofsite.model.verdicts import MEANINGS, RANK, VERDICTS, Tally


def test_the_order_of_verdicts():
    assert sorted(VERDICTS, key=RANK.get) == ["failed", "unverified", "unsupported", "partial", "verified", "excluded"]
    assert tuple(MEANINGS) == VERDICTS


@pytest.mark.verifies("P-15")
@pytest.mark.parametrize(
    ("verified", "others", "percent"),
    [(0, 0, ""), (0, 5, "0%"), (1, 999, "<1%"), (1, 2, "33%"), (999, 1, "99%"), (5, 0, "100%")],
)
def test_a_percentage_is_never_a_false_0_or_100(verified, others, percent):
    assert Tally(verified=verified, unsupported=others, excluded=7).percent == percent
