"""Judging claims from the leaves up, each once. Nothing here recurses, so a tree may be of any depth."""

from collections.abc import Callable, Iterator, Sequence
from graphlib import TopologicalSorter

from msgspec.structs import replace

from proofsite.judge.cycles import cycles_in
from proofsite.judge.doubts import Doubt
from proofsite.judge.repeats import Row, merged
from proofsite.kinds.catalog import kind_named
from proofsite.model.facts import UNSURE, Child, Item, Key, SourceFacts, identity_in
from proofsite.model.problems import quoted
from proofsite.model.verdicts import RANK

# Judges one row of a claim that has its children. A doubt holds it at `partial`.
JudgeRow = Callable[[Item, SourceFacts, Doubt | None], Row]

_ON_A_CIRCLE = Doubt(
    "It is its own parent, or a parent of one of its parents.", "Remove a parent that closes the circle."
)


class RollUp:
    """The claims of some sources, and the links to their parents."""

    def __init__(self, sources: Sequence[SourceFacts], judge_row: JudgeRow) -> None:
        self._sources = {source.name: source for source in sources}
        self._judge_row = judge_row
        self._rows: dict[Key, list[Item]] = {}
        for source in sources:
            for item in source.items:
                self._rows.setdefault(identity_in(item, source.ids_span_groups), []).append(item)
        # The children of each claim, in the order of the files, with whether each surely names it.
        self._children: dict[Key, dict[Key, bool]] = {}
        for child, rows in self._rows.items():
            for parent, is_sure in _parents_in(rows):
                own = self._children.setdefault(parent, {})
                own[child] = own.get(child, False) or is_sure
        self.circles = cycles_in(self._sure_children())
        self._judged: dict[Key, list[Row]] = {}
        self._standing: dict[Key, Child] = {}

    def rows(self) -> dict[str, list[Row]]:
        """Return the judged rows of each source, with those of one claim together."""
        on_a_circle = {identity for circle in self.circles for identity in circle}
        for members in self._from_the_leaves_up():
            self._judge_together(members, on_a_circle)
        rows: dict[str, list[Row]] = {name: [] for name in self._sources}
        for identity in self._rows:
            rows[identity[0]] += self._judged[identity]
        return rows

    def _sure_children(self) -> dict[Key, list[Key]]:
        parents = [identity for identity in self._rows if identity in self._children]
        return {parent: [child for child, is_sure in self._children[parent].items() if is_sure] for parent in parents}

    def _from_the_leaves_up(self) -> Iterator[Sequence[Key]]:
        """Yield each claim after its children. Those that all reach one another come together."""
        sets = {members[0]: members for members in cycles_in({key: list(own) for key, own in self._children.items()})}
        leaders = {identity: leader for leader, members in sets.items() for identity in members}
        order: TopologicalSorter[Key] = TopologicalSorter()
        for identity in self._rows:
            leader = leaders.get(identity, identity)
            below = [leaders.get(child, child) for child in self._children.get(identity, ())]
            order.add(leader, *[child for child in below if child != leader])
        for leader in order.static_order():
            yield sets.get(leader, (leader,))

    def _judge_together(self, members: Sequence[Key], on_a_circle: set[Key]) -> None:
        """Judge some claims. If they are several, each then learns of the others, and failures go all the way round."""
        for identity in members:
            self._judge(identity, on_a_circle)
        if len(members) == 1 and members[0] not in self._children.get(members[0], ()):
            return
        self._spread_failures(members)
        for identity in members:
            self._judge(identity, on_a_circle)

    def _spread_failures(self, members: Sequence[Key]) -> None:
        parents: dict[Key, list[Key]] = {identity: [] for identity in members}
        for identity in members:
            for child, is_sure in self._children[identity].items():
                if is_sure and child in parents:
                    parents[child].append(identity)
        waiting = [identity for identity in members if self._standing[identity].verdict == "failed"]
        while waiting:
            for parent in parents[waiting.pop()]:
                if self._standing[parent].verdict not in ("failed", "excluded"):
                    self._standing[parent] = replace(self._standing[parent], verdict="failed", basis=None)
                    waiting.append(parent)

    def _judge(self, identity: Key, on_a_circle: set[Key]) -> None:
        source = self._sources[identity[0]]
        children, doubt = self._children_of(identity)
        if identity in on_a_circle:
            doubt = _ON_A_CIRCLE
        rows = [replace(row, children=children) if children else row for row in self._rows[identity]]
        self._judged[identity] = [self._judge_row(row, source, doubt) for row in rows]
        ruling = merged(self._judged[identity], kind_named(source.kind)).ruling
        self._standing[identity] = Child(identity, ruling.verdict, ruling.basis, bool(ruling.lapses), ruling.standings)

    def _children_of(self, identity: Key) -> tuple[tuple[Child, ...], Doubt | None]:
        """Return the children that count, worst first, and a doubt if one that may be a child lacks proof."""
        children, doubt = [], None
        for key, is_sure in self._children.get(identity, {}).items():
            child = self._standing.get(key)
            if is_sure and child and child.verdict != "excluded":
                children.append(child)
            elif not is_sure and key != identity and (child is None or child.verdict not in ("verified", "excluded")):
                doubt = self._doubt_about(key, identity)
        return tuple(sorted(children, key=lambda child: RANK[child.verdict])), doubt

    def _doubt_about(self, child: Key, parent: Key) -> Doubt:
        """Return the doubt that a claim casts on another, which may be its parent."""
        name = quoted(child[2])
        if any(parent in link.targets.items for row in self._rows[child] for link in row.links_of("may-refine")):
            reason = f"{name} is not verified, and has a link to this id of a type that may stand for a parent."
            return Doubt(reason, f"List the types that do under `parent_links`, in the source {quoted(child[0])}.")
        reason = f"{name} is not verified, and one of its `parents` may be meant for this id."
        return Doubt(reason, f"Correct the `parents` of {name}.")


def _parents_in(rows: Sequence[Item]) -> Iterator[tuple[Key, bool]]:
    for row in rows:
        for link in row.links_of("refines"):
            for parent in link.targets.items:
                yield parent, UNSURE not in link.flags
        for link in row.links_of("may-refine"):
            for parent in link.targets.items:
                yield parent, False
