"""Every real runner, in the order of the manual's table."""

from support.cucumber_runners import CUCUMBER_RUNNERS
from support.line_runners import LINE_RUNNERS
from support.runners import JUNIT_RUNNERS
from support.xml_runners import XML_RUNNERS

RUNNERS = {
    **JUNIT_RUNNERS,
    **XML_RUNNERS,
    **CUCUMBER_RUNNERS,
    **LINE_RUNNERS,
}
