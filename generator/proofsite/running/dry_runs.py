"""Telling a dry run by its command. Some runners write the same file for one as for a run that passed."""

import re
from collections.abc import Mapping, Sequence

_OPTIONS = ("--dry-run", "--dryrun")
# A shell's script may have other programs with that option, so there it must follow a runner.
_IN_SCRIPT = re.compile(r"\b(?:behave|cucumber|mocha|pabot|robot|rspec)\b[^;&|\n]*\s--dry-?run(?![\w=-])")
# Cucumber-JVM takes it as a property of Java or from the environment.
_SETTING = re.compile(r"cucumber[._]execution[._]dry[-_]run=[\"']?true", re.IGNORECASE)
_JAVA_OPTIONS = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "JAVA_OPTS", "MAVEN_OPTS", "MAVEN_ARGS")


def is_dry_run(command: Sequence[str], variables: Mapping[str, str]) -> bool:
    """Tell whether a command or its environment asks a test runner for a dry run."""
    if any(word in _OPTIONS or _IN_SCRIPT.search(word) or _SETTING.search(word) for word in command):
        return True
    if any(_SETTING.search(variables.get(name, "")) for name in _JAVA_OPTIONS):
        return True
    return any(_SETTING.match(f"{name}={value}") for name, value in variables.items())
