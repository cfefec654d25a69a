"""Where one claim stands among its parents and children. Its page shows only so much, however large the tree is."""

from typing import NamedTuple

from proofsite.kinds.claims.gates import gates_of
from proofsite.model.facts import Item
from proofsite.model.report import JudgedItem, Report

MOST_PATHS = 6
LONGEST_PATH = 8
MOST_LEVELS = 3
# Of the claim's own children, of those of each claim further down, and of all below its own children together.
MOST_CHILDREN = 100
MOST_FURTHER_DOWN = 8
MOST_BELOW = 60


class Paths(NamedTuple):
    """Some ways from a claim up to its roots. Each is in reading order, and ends with a parent."""

    shown: list[list[JudgedItem]]
    # Those that go on above their first claim, by their position.
    unfinished: set[int]
    has_more: bool


class Branch(NamedTuple):
    """One line of the tree below a claim. Without an item, it counts the children of `parent` that are not shown."""

    level: int
    parent: JudgedItem
    item: JudgedItem | None = None
    more: int = 0


def paths_up(report: Report, claim: JudgedItem) -> Paths:
    """Return the first few paths from a claim to its roots."""
    shown: list[list[JudgedItem]] = []
    unfinished = set()
    waiting = [[parent] for parent in reversed(report.parents.get(claim.key, [])[: MOST_PATHS + 1])]
    while waiting and len(shown) < MOST_PATHS:
        path = waiting.pop()
        seen = {claim.key, *[item.key for item in path]}
        above = report.parents.get(path[0].key, [])[: MOST_PATHS + 1]
        further = [parent for parent in above if parent.key not in seen]
        if further and len(path) < LONGEST_PATH:
            waiting += [[parent, *path] for parent in reversed(further)]
            continue
        if above:
            unfinished.add(len(shown))
        shown.append(path)
    return Paths(shown, unfinished, has_more=bool(waiting))


def branches_below(report: Report, claim: JudgedItem) -> list[Branch]:
    """Return the first levels of the tree below a claim, with the worst of each level first."""
    branches: list[Branch] = []
    room = MOST_BELOW
    waiting = _first_children(report, claim, 0, MOST_CHILDREN)
    while waiting:
        branch = waiting.pop()
        branches.append(branch)
        if branch.item and branch.item.verdict != "excluded":
            most = min(room, MOST_FURTHER_DOWN) if branch.level + 1 < MOST_LEVELS else 0
            below = _first_children(report, branch.item, branch.level + 1, most)
            room -= sum(each.item is not None for each in below)
            waiting += below
    return branches


def has_no_proof_linked(claim: Item) -> bool:
    """Tell whether a claim has no child, check, record or evidence at all."""
    return not (claim.children or gates_of(claim) or claim.records or claim.results)


def _first_children(report: Report, parent: JudgedItem, level: int, most: int) -> list[Branch]:
    """Return the lines for a claim's children, last first."""
    children = report.children_of(parent)
    branches = [Branch(level, parent, child) for child in children[:most]]
    if len(children) > most:
        branches.append(Branch(level, parent, more=len(children) - most))
    return branches[::-1]
