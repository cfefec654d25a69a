"""Items and groups that need one another in a circle."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

from proofsite.model.facts import Key
from proofsite.model.report import Group, JudgedItem

Node = TypeVar("Node", bound=Hashable)


def item_cycles(items: Sequence[JudgedItem]) -> tuple[tuple[Key, ...], ...]:
    """Return the keys of each set of items that all need one another."""
    needs: dict[Key, list[Key]] = {}
    for item in items:
        for link in item.links_of("needs"):
            needs.setdefault(item.key, []).extend(link.targets.items)
    return cycles_in(needs)


def group_cycles(groups: Sequence[Group]) -> tuple[tuple[str, ...], ...]:
    """Return the names of each set of groups that all need one another."""
    needs = {}
    for group in groups:
        if group.facts and group.facts.links:
            needs[group.name] = [link.targets.group for link in group.facts.links_of("needs")]
    return cycles_in(needs)


def cycles_in(needs: Mapping[Node, Sequence[Node]]) -> tuple[tuple[Node, ...], ...]:
    """Return each set of nodes that all reach one another. Sets and nodes are in the mapping's order."""
    if not needs:
        return ()
    import rustworkx  # Only a project with dependencies pays for the import.

    graph: rustworkx.PyDiGraph[Node, None] = rustworkx.PyDiGraph()
    indices = {node: graph.add_node(node) for node in needs}
    for node, targets in needs.items():
        for target in targets:
            if target in indices:  # A node that needs nothing is in no cycle.
                graph.add_edge(indices[node], indices[target], None)
    cycles = []
    for component in sorted(map(sorted, rustworkx.strongly_connected_components(graph))):
        if len(component) > 1 or graph.has_edge(component[0], component[0]):
            cycles.append(tuple(graph[index] for index in component))
    return tuple(cycles)
