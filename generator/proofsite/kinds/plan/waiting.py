"""What keeps a task from being worked on. This goes by what the plan declares, so no run changes it."""

import re
from functools import cached_property

from proofsite.kinds.plan.tasks import state_of
from proofsite.model.facts import Key, Link, Subject
from proofsite.model.problems import quoted
from proofsite.model.report import Group, JudgedItem, Source

# A status that starts with one of these, in any markup.
_HELD_UP = re.compile(r"[\W_]*(?:blocked|on[ _-]?hold|waiting|paused|stuck)(?![^\W_])", re.IGNORECASE)


def is_to_do(task: JudgedItem) -> bool:
    """Tell whether a task is open or in progress."""
    return state_of(task) in ("open", "in-progress")


def is_finished(task: JudgedItem) -> bool:
    """Tell whether a task is declared done, or was cancelled."""
    return state_of(task) in ("done", "cancelled")


class Waiting:
    """What the tasks of one plan wait for."""

    def __init__(self, source: Source) -> None:
        self._source = source

    def why(self, task: JudgedItem) -> str:
        """Return a sentence on why a task cannot be worked on, or nothing if it can."""
        if _HELD_UP.match(task.status):
            return f"Its status is {quoted(task.status)}."
        if need := self._unmet_need(task):
            return f"It needs {need}."
        return self._of_systems.get(task.group, "")

    @cached_property
    def _of_systems(self) -> dict[str, str]:
        return {group.name: self._of_system(group) for group in self._source.groups}

    def _of_system(self, group: Group) -> str:
        system = group.facts
        if system is None:
            return ""
        if _HELD_UP.match(system.private("status")):
            return f"The declared state of its subsystem is {system.quote('status')}."
        if need := self._unmet_need(system):
            return f"Its subsystem needs {need}."
        return ""

    def _unmet_need(self, subject: Subject) -> str:
        """Return a phrase for the first thing that a task or a system needs and lacks, or nothing."""
        for link in subject.links_of("needs"):
            if lack := self._lack_in(link):
                return f"{link.quote(link.field)}, which {lack}"
        return ""

    def _lack_in(self, link: Link) -> str:
        targets = link.targets
        if targets.items:
            return "is not done" if targets.items[0] in self._unfinished_tasks else ""
        if targets.group:
            return "has tasks left" if targets.group in self._unfinished_groups else ""
        return "names no single part of this plan"

    @cached_property
    def _unfinished_tasks(self) -> set[Key]:
        return {task.key for task in self._source.items if not is_finished(task)}

    @cached_property
    def _unfinished_groups(self) -> set[str]:
        return {group for _, group, _ in self._unfinished_tasks}
