"""The pictures of a plan's dependencies.

They use cards and names, not arrows: one system that needs all the others would turn a drawn graph into a hairball.
"""

from typing import NamedTuple

from proofsite.kinds.dependencies import systems_needed
from proofsite.model.addresses import natural_order
from proofsite.model.report import Group, Source
from proofsite.pages.renderer import Edition, grouped

MOST_NAMES = 5
MOST_NEIGHBOURS = 6
MOST_CARDS = 300


class Node(NamedTuple):
    group: Group
    cycle: int | None

    @property
    def weak(self) -> bool:
        """Something in it failed, or nothing in it is verified."""
        tally = self.group.tally
        return bool(tally.failed or (tally.counted and not tally.verified))


class Some(NamedTuple):
    """The weakest of a list of systems, and how many more there are."""

    shown: list[Node]
    more: int
    more_weak: int


class Card(NamedTuple):
    node: Node
    needs: Some


class Neighbourhood(NamedTuple):
    needs: Some
    centre: Node
    needed_by: Some


def waves(edition: Edition, source: Source) -> list[tuple[str, list[Card]]]:
    cards = grouped(
        (
            group.system.wave,
            Card(_node(edition, group), _some(edition, systems_needed(edition.report, group), MOST_NAMES)),
        )
        for group in source.groups[:MOST_CARDS]
        if group.system
    )
    return sorted(cards.items(), key=lambda pair: (not pair[0], natural_order(pair[0])))


def neighbourhood(edition: Edition, group: Group, needs: list[Group], needed_by: list[Group]) -> Neighbourhood:
    return Neighbourhood(
        _some(edition, needs, MOST_NEIGHBOURS), _node(edition, group), _some(edition, needed_by, MOST_NEIGHBOURS)
    )


def _node(edition: Edition, group: Group) -> Node:
    return Node(group, edition.cycles.get((group.source, group.name)))


def _some(edition: Edition, groups: list[Group], most: int) -> Some:
    nodes = [_node(edition, group) for group in groups]
    if len(nodes) > most:
        nodes.sort(key=lambda node: (-node.group.tally.failed, not node.weak, not node.cycle))
    return Some(nodes[:most], len(nodes[most:]), sum(node.weak for node in nodes[most:]))
