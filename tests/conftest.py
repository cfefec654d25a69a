import os
import shutil
import signal

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from support import Folder, row
from support.records import Rig
from support.trace import UNIT, Traced

# Seeded and quick. PROOFSITE_EXAMPLES=20000 gives a long run with fresh randomness.
_EXAMPLES = int(os.environ.get("PROOFSITE_EXAMPLES", "0"))
settings.register_profile(
    "proofsite",
    max_examples=_EXAMPLES or 60,
    derandomize=not _EXAMPLES,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("proofsite")


@pytest.fixture(autouse=True, scope="session")
def own_git_settings():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        patch.setenv("NO_MKDOCS_2_WARNING", "1")
        yield


@pytest.fixture(autouse=True, scope="session")
def commands_can_be_interrupted():
    """A shell starts `pytest &` with SIGINT ignored, and every command would inherit that. A handler is not inherited."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def project(tmp_path):
    return Folder(tmp_path / "project")


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path / "rig").start()


@pytest.fixture
def traced(tmp_path):
    return Traced(tmp_path / "traced").sources(unit=UNIT)


@pytest.fixture
def docs(project):
    """A project with a ledger and a validation, for documents to ask about."""
    project.ledger(row("a"), row("b", "none"), row("c", "feed", domain="Two words"), row("x", camera="no"))
    scenes = [
        {"id": "s1", "mockRuntimeStatus": "mock-runtime-pass"},
        {"id": "s2", "mockRuntimeStatus": "mock-runtime-fail"},
    ]
    return project.write("site_data/v.json", scenes)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking", "--disable-component-update"]
        )


def pytest_sessionfinish(session):
    """In CI, a skipped test fails the run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
