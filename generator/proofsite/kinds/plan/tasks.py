"""What the facts about a task come to."""

from proofsite.kinds.claims import wording
from proofsite.kinds.plan.words import DARK, STARTED
from proofsite.model.claims import Claim
from proofsite.model.facts import Fields, Item
from proofsite.model.report import Group
from proofsite.model.wording import joined


def state_of(task: Item) -> str:
    """Return a task's state, in the plan's built-in words."""
    return task.private("state")


def claim_of(task: Item) -> Claim:
    """Return what a proof of a task vouches for."""
    return wording.claim_of(task, is_started=state_of(task) in STARTED, is_due=state_of(task) == "done")


def is_dark(group: Group) -> bool:
    """Tell whether a system is built but switched off."""
    return group.facts is not None and DARK in group.facts.flags


def own_values(task: Item) -> Fields:
    """Return a task's own fields as text."""
    return {
        "state": task.shown("state"),
        "tier": task.shown("tier"),
        "source": task.shown("source"),
        "gate": task.shown("gate"),
        **wording.own_values(task),
        "dependencies": joined("\n", *[link.name for link in task.links_of("needs")]),
    }
