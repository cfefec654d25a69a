import os

import pytest

from proofsite.files.working_tree import WorkingTree
from support import Folder
from support.growth import assert_linear
from support.records import Rig, claim


@pytest.fixture
def inner(project):
    inner = Rig(project.path / "docs").start()
    project.write("lib/a.c", "1").commit()
    return inner


def test_a_glob_reaches_all_of_the_repository_and_nothing_outside(project, inner, tmp_path):
    (tmp_path / "outside.c").write_text("1")
    project.write(".gitignore", "*.o\n").write("lib/a.o", "")
    nowhere = ["../../outside.c", str(tmp_path / "outside.c"), "../lib/*.o", "../.git/HEAD", "../../*/lib/*.h"]
    inner.plan(claim(covers=["../lib/*.c", "..\\lib", "./src/", *nowhere]))
    assert len(inner.findings("empty-covers")) == len(nowhere)
    inner.plan(claim(covers=["../lib"])).recorded()
    project.write("lib/a.o", "2").write("lib/__pycache__/a.pyc", "")
    assert inner.standing() == "verified record"
    project.write("lib/a.c", "2")
    assert inner.standing() == 'partial "../lib/a.c" changed'


def test_a_link_is_followed_only_inside_the_repository(project, inner, tmp_path):
    outside = Folder(tmp_path / "outside").write("a.c", "1")
    for name, target in {"out.c": outside.path / "a.c", "out": outside.path, "in": "../../lib", "loop": "."}.items():
        (inner.path / "src" / name).symlink_to(target)
    os.mkfifo(inner.path / "src/pipe")
    inner.plan(claim(covers=["src"])).recorded()
    outside.write("a.c", "2")
    assert inner.standing() == "verified record"
    project.write("lib/a.c", "2")
    assert inner.standing() == 'partial "src/in" changed'


def test_the_files_of_a_submodule_are_covered(project, inner):
    vendor = Folder(inner.path / "src/vendor").write("v.c", "1")
    vendor.commit()
    project.commit()
    inner.plan(claim(covers=["src"])).recorded()
    vendor.write("v.c", "2")
    assert inner.standing() == 'partial "src/vendor/v.c" changed'


def test_a_project_that_its_repository_ignores_stands_alone(project):
    project.commit()
    inner = Rig(project.path / "site/docs").start().recorded()
    assert inner.write("src/door.py", "2").standing() == 'partial "src/door.py" changed'


def test_a_link_is_not_held_against_each_change(tmp_path):
    def compare(size):
        folder = Folder(tmp_path / str(size)).write("same.txt", "1")
        for n in range(size):
            (folder.path / f"link{n}").symlink_to("same.txt")
        commit = folder.commit()
        for n in range(size):
            folder.write(f"new{n}", "1")
        assert len(WorkingTree(folder.path, folder.path / "site", ()).differences_from(commit)) == size

    assert_linear(compare, 40)
