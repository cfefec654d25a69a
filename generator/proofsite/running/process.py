"""Running a command as if proofsite were not in between."""

import os
import signal
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import FrameType
from typing import NamedTuple

# Windows has only some of them.
_FORWARDED = [sign for sign in signal.Signals if sign.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")]
_FROM_KEYBOARD = ("SIGINT", "SIGQUIT", "SIGBREAK")
# As in a shell.
_CANNOT_EXECUTE, _NOT_FOUND, _SIGNALLED = 126, 127, 128
_HIGHEST_SIGNAL = 31


class Ending(NamedTuple):
    """How a command ended."""

    exit_code: int
    # The signal that it died of, or that it was sent.
    signal: int = 0


def run_command(command: Sequence[str], say: Callable[[str], None]) -> Ending:
    """Run a command on our own input and output, pass signals on to it, and wait for it to end."""
    relay = _Relay()
    with relay.listening():
        try:
            # A make above us hands its job server down as open files.
            process = subprocess.Popen(command, close_fds=False)
        except OSError as error:
            say(f"{command[0]}: it cannot be run ({error.strerror}); check the command after --")
            return Ending(_NOT_FOUND if isinstance(error, FileNotFoundError) else _CANNOT_EXECUTE)
        relay.connect(process)
        code = process.wait()
    if code < 0:
        return Ending(_SIGNALLED - code, -code)
    # A shell or a runner in between reports a signal as an exit code.
    if _SIGNALLED < code <= _SIGNALLED + _HIGHEST_SIGNAL:
        return Ending(code, code - _SIGNALLED)
    return Ending(code, relay.last_signal)


class _Relay:
    """Passes our signals on to a process, and remembers the last."""

    def __init__(self) -> None:
        self.last_signal = 0
        self._process: subprocess.Popen[bytes] | None = None

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Take over the signals that end a process. One that is ignored, as under nohup, stays so."""
        wanted = [sign for sign in _FORWARDED if signal.getsignal(sign) != signal.SIG_IGN]
        before = {sign: signal.signal(sign, self._receive) for sign in wanted}
        try:
            yield
        finally:
            for sign, handler in before.items():
                signal.signal(sign, handler)

    def connect(self, process: subprocess.Popen[bytes]) -> None:
        """Name the process, and hand it any signal that came while it was starting."""
        self._process = process
        if self.last_signal:
            process.send_signal(self.last_signal)

    def _receive(self, number: int, frame: FrameType | None) -> None:
        self.last_signal = number
        # The terminal has sent the command its own. A second Ctrl-C would stop a runner before it wrote its results.
        has_it_already = signal.Signals(number).name in _FROM_KEYBOARD and _is_in_foreground()
        if self._process and not has_it_already:
            self._process.send_signal(number)


def _is_in_foreground() -> bool:
    if os.name != "posix":  # A Windows console signals every process that is attached to it.
        return True
    try:
        with open("/dev/tty", "rb", buffering=0) as terminal:
            return os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
    except OSError:
        return False
