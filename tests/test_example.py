"""The example is the snapshot: its pages of the templates, and its report of the model. `make docs` rewrites both."""

import runpy

from support import REPOSITORY, Folder


def test_the_pages_are_those_in_the_repository():
    result = Folder(REPOSITORY).run("check", "--only", "sync")
    assert result.code == 0, result.out


def test_the_report_is_the_one_in_the_repository():
    script = runpy.run_path(str(REPOSITORY / "scripts/example_report.py"))
    assert script["report"]() == script["SNAPSHOT"].read_text(encoding="utf-8")
