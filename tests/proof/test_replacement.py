import pytest

from support import Folder, case, junit
from support.growth import assert_linear


def unloaded(size):
    return [case("", f"tests.test_m{n}", 'error message="collection failure"') for n in range(size)]


def ran(size, child=""):
    return [case(f"tests.test_m{n}", child=child) for n in range(size)]


@pytest.mark.parametrize("loads_now", [True, False])
def test_carried_failures_are_not_held_against_each_module(tmp_path, loads_now):
    def carry(size):
        folder = Folder(tmp_path / str(size)).config("sources: {t: {kind: tests, path: '*/*.xml', optional: true}}")
        before, now = (unloaded(size), ran(size)) if loads_now else (ran(size, "failure"), unloaded(size))
        folder.write("a/r.xml", junit(*before)).write("old.json", folder.ok("export").out).write("a/r.xml", junit(*now))
        verdicts = [item["verdict"] for item in folder.export("--previous", "old.json")["items"]]
        assert verdicts == (["verified"] * size if loads_now else ["failed"] * 2 * size)

    assert_linear(carry, 60)
