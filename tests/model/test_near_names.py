import random
from difflib import SequenceMatcher

import pytest

from proofsite.model.near_names import MOST_COMPARED, NearNames
from proofsite.model.problems import choose_from, closest

NUMBERED = [f"SRS-{number}" for number in range(1, 300)]
WORDED = [f"{a}_{b}_{n}" for a in ("door", "pump", "Valve") for b in ("opens", "stops", "leaks") for n in range(20)]


def likeness(hint, word):
    return hint and SequenceMatcher(None, hint.casefold(), word.casefold()).ratio()


def with_a_slip(pick, name):
    at = pick.randrange(len(name) - 1)
    start, rest = name[:at], name[at:]
    slips = [rest[1:], f"x{rest}", f"x{rest[1:]}", rest[1] + rest[0] + rest[2:], f"{rest}b"]
    return start + pick.choice(slips)


@pytest.mark.parametrize("names", [NUMBERED, WORDED])
def test_a_slip_gets_a_hint_as_near_as_that_of_a_scan(names):
    assert len(names) > MOST_COMPARED
    pick, near = random.Random(2), NearNames(names)
    for _ in range(100):
        word = with_a_slip(pick, pick.choice(names))
        assert likeness(near.nearest(word), word) == likeness(closest(word, names), word), word


@pytest.mark.parametrize("names", [[], NUMBERED[:5], NUMBERED])
@pytest.mark.parametrize("word", ["", "srs-4x", "nothing like them"])
def test_the_remedy_is_that_of_a_scan(names, word):
    assert NearNames(names).remedy_for(word) == choose_from(word, names)
