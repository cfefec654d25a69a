"""Trees with a value of the wrong type in them."""


def with_each_value_replaced(tree):
    """Yield copies of a tree, each with one value replaced by one of some other type."""
    yield from (None, 7, [[]], {"a": {}})
    if isinstance(tree, dict):
        for key, value in tree.items():
            yield from ({**tree, key: changed} for changed in with_each_value_replaced(value))
    elif isinstance(tree, list):
        for at, value in enumerate(tree):
            yield from ([*tree[:at], changed, *tree[at + 1 :]] for changed in with_each_value_replaced(value))
