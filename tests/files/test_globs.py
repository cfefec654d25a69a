import os

import pytest

from proofsite.files.globs import PathIndex
from support import case, junit
from support.growth import assert_linear

PATHS = ["a.py", ".env", "src/a.py", "src/b.c", "src/deep/c.py", "app/[id]/page.js", "app/i/page.js", "srcs/d.py"]


@pytest.mark.parametrize(
    ("glob", "found"),
    [
        ("*.py", ["a.py"]),
        ("**/*.py", ["a.py", "src/a.py", "src/deep/c.py", "srcs/d.py"]),
        ("src/*.py", ["src/a.py"]),
        ("src", ["src/a.py", "src/b.c", "src/deep/c.py"]),
        ("src/**", ["src/a.py", "src/b.c", "src/deep/c.py"]),
        ("src/**/?.[c]", ["src/b.c"]),
        ("app/[id]/page.js", ["app/[id]/page.js", "app/i/page.js"]),
        (".", sorted(PATHS)),
        ("SRC/a.py", []),
        ("../a.py", []),
        ("/a.py", []),
    ],
)
def test_matching(glob, found):
    assert PathIndex(PATHS).matching(glob) == found


def test_a_file_whose_name_is_not_utf_8_is_read_and_shown(project):
    project.config({"sources": {"unit": {"kind": "tests", "path": "*.xml"}}})
    project.write(os.fsdecode(b"j\xff.xml"), junit(case("c"))).ok("build")
    assert project.export()["items"][0]["files"] == ["j\\xff.xml"]


@pytest.mark.parametrize("glob", ["src/**/door{}_*.py", "**/*_{}.c", "**/part{}/**", "flat/door{}.*"])
def test_a_glob_for_each_claim_does_not_go_over_all_files(glob):
    def match(size):
        names = ("src/part{0}/door{0}_a.py", "src/part{0}/lock_{0}.c", "flat/door{0}.h")
        index = PathIndex(name.format(n) for n in range(size) for name in names)
        assert all(index.matching(glob.format(n)) for n in range(size))

    assert_linear(match, 30)
