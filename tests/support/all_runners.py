"""Every real runner, in the order of the manual's table."""

from support.runners import JUNIT_RUNNERS

RUNNERS = {
    **JUNIT_RUNNERS,
}
