"""Cycles among dependencies. A graph library would take longer to import than a whole `check` takes to run."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def cyclic_groups(needs: Mapping[Node, Sequence[Node]]) -> list[list[Node]]:
    """Each set of nodes that all reach one another, in the mapping's order (Kosaraju's algorithm)."""
    needed_by: defaultdict[Node, list[Node]] = defaultdict(list)
    for node, targets in needs.items():
        for target in targets:
            needed_by[target].append(node)
    position = {node: index for index, node in enumerate(needs)}
    finished = list(_depth_first(needs, needs, set()))
    placed: set[Node] = set()
    groups = (list(_depth_first([node], needed_by, placed)) for node in reversed(finished))
    cyclic = (group for group in groups if len(group) > 1 or (group and group[0] in needs.get(group[0], ())))
    ordered = (sorted(group, key=position.__getitem__) for group in cyclic)
    return sorted(ordered, key=lambda group: position[group[0]])


def _depth_first(roots: Iterable[Node], edges: Mapping[Node, Sequence[Node]], seen: set[Node]) -> Iterator[Node]:
    """Nodes in the order they finish. It keeps its own stack, since a chain of tasks can be thousands long."""
    for root in roots:
        if root in seen:
            continue
        seen.add(root)
        stack = [(root, iter(edges.get(root, ())))]
        while stack:
            target = next((node for node in stack[-1][1] if node not in seen), None)
            if target is None:
                yield stack.pop()[0]
            else:
                seen.add(target)
                stack.append((target, iter(edges.get(target, ()))))
