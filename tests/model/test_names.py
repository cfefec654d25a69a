from itertools import product

from proofsite.model.names import IdIndex
from support.growth import assert_linear


def test_a_name_with_its_source_or_group_finds_what_a_scan_finds():
    keys = list(product(["s", "S"], ["", "g", "G", "g/h"], ["a", "A", "h/a"]))
    index = IdIndex(keys)
    for name in map("".join, product(["s/", "S/", "t/"], ["", "/", "g/", "G/H/"], ["a", "h/a", "b"])):
        scanned = set()
        for source, group, id in keys:
            home = name.removesuffix(f"/{id}")
            if home != name and (home == source or home.casefold() == f"{source}/{group}".casefold()):
                scanned.add((source, group, id))
        assert sorted(index.in_its_source(name)) == sorted(scanned), name


def test_an_id_that_every_group_has_is_found_with_linear_work():
    def find_each(size):
        index = IdIndex(("s", f"g{number}", "a") for number in range(size))
        assert all(index.exactly(f"s/g{number}/a").is_sure for number in range(size))

    assert_linear(find_each, 20)
