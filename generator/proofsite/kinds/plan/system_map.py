"""The pictures of a plan's dependencies.

They use cards and names, not arrows: one system that needs all the others would turn a drawn graph into a hairball.
"""

from typing import NamedTuple

from proofsite.kinds.plan.tasks import is_dark
from proofsite.model.addresses import natural_order
from proofsite.model.report import Group, Source

MOST_NAMES = 5
MOST_NEIGHBOURS = 6
MOST_CARDS = 300


class Node(NamedTuple):
    """A system, with the number of the cycle that it is in."""

    group: Group
    cycle: int | None

    @property
    def dark(self) -> bool:
        """Whether it is built but switched off."""
        return is_dark(self.group)

    @property
    def weak(self) -> bool:
        """Whether something in it failed, or nothing in it is verified."""
        tally = self.group.tally
        return bool(tally.failed or (tally.counted and not tally.verified))


class Shortlist(NamedTuple):
    """The weakest of a list of systems, and how many more there are."""

    shown: list[Node]
    more: int
    more_weak: int


class Card(NamedTuple):
    """A system on the map, with what it needs."""

    node: Node
    needs: Shortlist


class Neighbourhood(NamedTuple):
    """A system between what it needs and what needs it."""

    needs: Shortlist
    centre: Node
    needed_by: Shortlist


class SystemMap:
    """The systems of one plan, with the dependencies between them that may be published."""

    def __init__(self, source: Source) -> None:
        self._groups = source.groups
        by_name = {group.name: group for group in source.groups}
        self.needs: dict[str, list[Group]] = {name: [] for name in by_name}
        self.needed_by: dict[str, list[Group]] = {name: [] for name in by_name}
        for group in source.groups:
            for name in _names_needed(group):
                self.needs[group.name].append(by_name[name])
                self.needed_by[name].append(group)
        self._cycles: dict[str, int] = {}
        for number, names in enumerate(source.group_cycles, 1):
            # A cycle of hidden dependencies is not drawn.
            if self.needs[names[0]]:
                self._cycles |= dict.fromkeys(names, number)

    @property
    def left_out(self) -> int:
        """How many systems are too many for the map."""
        return len(self._groups[MOST_CARDS:])

    def waves(self) -> list[tuple[str, list[Card]]]:
        """Return the cards of each wave, in order. Those with no wave come last.

        With no wave and no dependency there are none, as they would only repeat the table of systems.
        """
        cards: dict[str, list[Card]] = {}
        for group in self._groups[:MOST_CARDS]:
            if group.facts:
                card = Card(self._node(group), self._shortlist(self.needs[group.name], MOST_NAMES))
                cards.setdefault(group.facts.shown("wave"), []).append(card)
        if not any(cards) and not any(self.needs.values()):
            return []
        waves = sorted(cards, key=lambda wave: (not wave, natural_order(wave)))
        return [(wave, cards[wave]) for wave in waves]

    def neighbourhood(self, group: Group) -> Neighbourhood:
        """Return the picture on a system's own page."""
        needs = self._shortlist(self.needs[group.name], MOST_NEIGHBOURS)
        needed_by = self._shortlist(self.needed_by[group.name], MOST_NEIGHBOURS)
        return Neighbourhood(needs, self._node(group), needed_by)

    def _node(self, group: Group) -> Node:
        return Node(group, self._cycles.get(group.name))

    def _shortlist(self, groups: list[Group], most: int) -> Shortlist:
        nodes = [self._node(group) for group in groups]
        if len(nodes) > most:
            nodes.sort(key=lambda node: (-node.group.tally.failed, not node.weak, not node.cycle))
        shown, rest = nodes[:most], nodes[most:]
        return Shortlist(shown, len(rest), sum(node.weak for node in rest))


def _names_needed(group: Group) -> list[str]:
    if group.facts is None:
        return []
    names = [link.targets.group for link in group.facts.links_of("needs") if link.name and link.targets.group]
    return list(dict.fromkeys(names))
