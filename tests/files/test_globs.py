import pytest

from proofsite.files.globs import PathIndex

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
