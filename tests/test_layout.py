"""Where things are in the source and the tests."""

import ast

from support import REPOSITORY

SOURCE, TESTS = REPOSITORY / "generator/proofsite", REPOSITORY / "tests"


def test_every_test_file_in_a_folder_is_named_for_a_module():
    files = [path.relative_to(TESTS) for path in TESTS.glob("*/**/test_*.py")]
    # Those in a browser are named for a part of the site.
    files = [path for path in files if path.parts[0] != "browser"]
    assert len(files) > 50
    assert [path for path in files if not (SOURCE / path.with_name(path.name.removeprefix("test_"))).is_file()] == []


def calls_in(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            yield node.func.id, {keyword.arg for keyword in node.keywords}


def test_only_the_judge_gives_an_item_its_ruling():
    folders = set()
    for path in SOURCE.rglob("*.py"):
        for name, keywords in calls_in(path):
            if name == "JudgedItem" or (name == "replace" and "ruling" in keywords):
                folders.add(path.parent.name)
    assert folders == {"judge"}
