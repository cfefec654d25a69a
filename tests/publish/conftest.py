import pytest

from support import Folder, row
from support.jobs import Suites


@pytest.fixture
def remote(tmp_path):
    remote = Folder(tmp_path / "remote.git")
    remote.git("init", "--bare", "--initial-branch=main")
    return remote


@pytest.fixture
def team(project, remote):
    project.ledger(row("a", "none"), row("b"), row("c", domain="e")).commit()
    project.git("remote", "add", "origin", remote.path)
    return project


@pytest.fixture
def suites(tmp_path, remote):
    return Suites(tmp_path / "suites").start(remote)
