from proofsite.model.wording import first_choices, first_few


def test_a_list_that_is_cut_counts_the_rest():
    assert first_few("abc", 3) == "a, b, c"
    assert first_few("abcde", 3) == "a, b, c and 2 more"
    assert first_choices("abcd", 3) == ("a", "b", "c", "d")
    assert first_choices("abcde", 3) == ("a", "b", "c", "one of 2 others")
