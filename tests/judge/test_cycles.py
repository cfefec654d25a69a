from proofsite.judge.cycles import cycles_in


def test_a_long_chain_is_no_cycle_until_it_closes():
    chain = {number: [number + 1] for number in range(100_000)}
    assert cycles_in(chain) == ()
    assert cycles_in(chain | {100_000: [1]}) == (tuple(range(1, 100_001)),)


def test_cycles_and_their_members_keep_the_order_of_the_plan():
    needs = {"z": ["b"], "self": ["self"], "y": ["x", "z"], "b": ["z", "nowhere"], "x": ["y"], "free": ["x"]}
    assert cycles_in(needs) == (("z", "b"), ("self",), ("y", "x"))
