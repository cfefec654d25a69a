"""What pytest's own file does not show: that it was stopped, and which tests shared a teardown that failed."""

import inspect
import traceback
from collections.abc import Generator, Iterator
from types import CodeType
from typing import Any

import pytest

STOPPED_PROPERTY = "proofsite.stopped"
TEARDOWN_PROPERTY = "proofsite.failed-teardown"

# An attribute of a report, since pytest-xdist hands those to the controller.
_SHARERS = "proofsite_sharers"


class Mishaps:
    """Follows one session."""

    def __init__(self) -> None:
        self.was_stopped = False
        # The node ids of the tests that used a fixture whose teardown failed. pytest blames only the last.
        self.with_failed_teardown: dict[str, None] = {}
        self._called: list[pytest.Item] = []
        # For each shared fixture, how many tests had been called when it was set up.
        self._starts: dict[pytest.FixtureDef[object], int] = {}
        self._just_ended: list[tuple[pytest.FixtureDef[object], int]] = []

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        """Note Ctrl-C and `pytest.exit`. A subclass is pytest ending at a failure, which its file shows."""
        if excinfo.type in (KeyboardInterrupt, pytest.exit.Exception):
            self.was_stopped = True

    @pytest.hookimpl(tryfirst=True)
    def pytest_fixture_setup(self, fixturedef: "pytest.FixtureDef[object]") -> None:
        """Note where the tests of a shared fixture start."""
        if fixturedef.scope != "function":
            self._starts[fixturedef] = len(self._called)

    def pytest_fixture_post_finalizer(self, fixturedef: "pytest.FixtureDef[object]") -> None:
        """Note that a shared fixture was torn down. pytest does not say here how that went."""
        if fixturedef in self._starts:
            self._just_ended.append((fixturedef, self._starts.pop(fixturedef)))

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> Generator[None, Any, None]:
        """Give the report of a failed teardown the tests that used its fixture."""
        outcome = yield
        if call.when == "call":
            self._called.append(item)
        elif call.excinfo and self._just_ended and not outcome.excinfo:
            setattr(outcome.get_result(), _SHARERS, list(self._sharers(call.excinfo.value)))
        self._just_ended.clear()

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Take those tests from a report."""
        if report.failed:
            self.with_failed_teardown |= dict.fromkeys(getattr(report, _SHARERS, ()))

    def _sharers(self, error: BaseException) -> Iterator[str]:
        raised_in = set(_code_behind(error))
        for fixture, start in self._just_ended:
            code = getattr(inspect.unwrap(fixture.func), "__code__", None)
            # Its constants have the functions that it may have added as finalizers.
            if code and not raised_in.isdisjoint([code, *code.co_consts]):
                for item in self._called[start:]:
                    if fixture.argname in getattr(item, "fixturenames", ()):
                        yield item.nodeid


def _code_behind(error: BaseException) -> Iterator[CodeType]:
    """Yield the code of each function that an error passed through. pytest groups the errors of one teardown."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        yield frame.f_code
    if isinstance(error, BaseExceptionGroup):
        for inner in error.exceptions:
            yield from _code_behind(inner)
