"""The keywords and control structures in Robot Framework's output.xml. They tell a dry run, which nothing else does."""

from proofsite.files.tree import name_key
from proofsite.files.xml_elements import Element

_STEPS = ("kw", "for", "while", "iter", "if", "try", "branch", "group")
# Robot runs these even in a dry run. By `name_key`.
_ALWAYS_RUN = ("importlibrary", "importresource", "setlibrarysearchorder", "settags", "removetags")
# What stands among steps, and cannot keep the next one from running.
_NEVER_STOPS = ("variable", "msg")


def status_of(element: Element) -> str:
    """Return the `name_key` of the status of a suite, a test or a step."""
    return name_key(element.first("status").get("status"))


def has_failed_step(test: Element) -> bool:
    """Tell whether one of a test's own steps failed, whatever then became of the test."""
    return any(step.tag in _STEPS and status_of(step) == "fail" for step in test.children)


class Steps:
    """Looks at each step as the parser closes it, and then drops what is inside, which is most of a file."""

    def __init__(self) -> None:
        self.is_dry_run = False

    def close(self, element: Element) -> None:
        """Take an element that is whole."""
        is_step = element.tag in _STEPS
        if (is_step or element.tag == "test") and _passed_without_starting(element):
            self.is_dry_run = True
        if is_step:
            element.children = list(element.all("status"))


def _passed_without_starting(element: Element) -> bool:
    """Tell whether a test or a step passed although its first keyword did not run. Later ones often do not."""
    for step in element.children:
        if step.tag == "kw" and name_key(step.get("name")) not in _ALWAYS_RUN:
            return status_of(step) == "notrun" and status_of(element) == "pass"
        if step.tag != "kw" and step.tag not in _NEVER_STOPS:
            return False
    return False
