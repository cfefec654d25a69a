import errno
import tempfile
from pathlib import Path

import pytest

from proofsite.files import removal
from proofsite.files.removal import discard_folder, remove_folder
from support import wait_for


def test_a_large_folder_goes_and_what_its_links_lead_to_stays(project):
    project.write("outside/index.html", "x")
    for number in range(150):
        project.write(f"site/report/{number % 3}/{number}/index.html", "x")
    project.write("site/report/0/0/deeper/index.html", "x").write("site/report/1/1/other.txt", "x")
    for link in ("site/link", "site/report/0/link", "site/report/0/0/link"):
        (project.path / link).symlink_to(project.path / "outside")
    remove_folder(project.path / "site")
    assert not project.has("site")
    assert project.has("outside/index.html")


@pytest.mark.parametrize("is_on_another_disk", [False, True])
def test_a_discarded_site_is_out_of_the_project_at_once_and_then_gone(project, monkeypatch, is_on_another_disk):
    def refuse(*arguments):
        raise OSError(errno.EXDEV, "Invalid cross-device link")

    scratch = project.path.with_name("scratch")
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.setattr(removal, "_TOO_MANY_TO_WAIT_FOR", 3)
    if is_on_another_disk:
        monkeypatch.setattr(Path, "rename", refuse)
    for name in "abc":
        project.write(f"site/{name}/index.html", "x")
    discard_folder(project.path / "site")
    assert not project.has("site")
    wait_for(lambda: not any(scratch.iterdir()))
