from hypothesis import given, settings
from hypothesis import strategies as st

from proofsite.config.words import matches
from proofsite.rules.word_index import WordIndex

words = st.text("abA *?[]\nß\U0010ffff", max_size=4)


@settings(max_examples=max(300, settings().max_examples))
@given(st.lists(st.lists(words, max_size=3), max_size=12), st.lists(words | st.text("ab*", max_size=5), max_size=6))
def test_it_finds_what_a_scan_finds(things, wanted):
    index = WordIndex(things)
    for word in wanted:
        scanned = {number for number, own in enumerate(things) if any(matches(each, [word]) for each in own)}
        assert index.matching(word) == scanned
