"""What the pages of a plan add: claims beside proof, gates, evidence and dependencies."""

from collections.abc import Sequence
from functools import cached_property

from proofsite.kinds.claims.gates import gate_label, gates_of
from proofsite.kinds.claims.view import MOST_CASES, ClaimView
from proofsite.kinds.claims.words import TERMS
from proofsite.kinds.plan.figures import PlanFigures, sort_of_proof
from proofsite.kinds.plan.results import ResultLine, result_lines, unanswered_gates
from proofsite.kinds.plan.system_map import SystemMap
from proofsite.kinds.plan.tasks import is_dark, state_of
from proofsite.kinds.plan.waiting import Waiting, is_to_do
from proofsite.kinds.plan.words import GATE_TERM, LADDER, STARTED, TIER_TERM, TIERS, tier_label
from proofsite.kinds.view import Aside, Pairs, Terms, Variables
from proofsite.model.facts import Fields, Item, Key, Link
from proofsite.model.report import Group, JudgedItem, Report, Source
from proofsite.model.wording import joined, word_or_empty


class PlanView(ClaimView):
    """A plan."""

    noun = "task"
    legend_title = "What counts as evidence"
    word_label = "on the plan's word"
    items_per_page = 100
    item_template = "pages/task.md"
    group_template = "pages/subsystem.md"
    source_template = "pages/plan.md"
    headline_part = "plan/headline.md"
    card_part = "plan/card.html"
    declared_part = "plan/declared.md"
    totals_part = "plan/totals.md"
    summary_part = "plan/summary.md"

    # For its templates.
    is_dark = staticmethod(is_dark)
    unanswered_gates = staticmethod(unanswered_gates)

    def __init__(self, report: Report, source: Source) -> None:
        super().__init__(report, source)
        if not source.mapped:
            self.group_noun = "subsystem"
        self._waiting = Waiting(source)

    def figures(self, group: Group | None = None) -> PlanFigures:
        """Return the figures of the plan, or of one of its systems."""
        tasks = self.order.items(group) if group else self._tasks_as_listed
        return PlanFigures(self.source, tasks, super().figures(group).filters, self._waiting)

    def totals_line(self) -> str:
        """Return how many tasks are verified and on what basis, and how many are declared done."""
        figures = self.figures()
        line = f"{figures.tally.verified} of {figures.tally.counted} verified, {figures.done} declared done"
        if not figures.tally.verified:
            return line
        run, record, word = figures.bases.values()
        return f"{line}; {run} by this run, {record} on records, {word} on the plan's word"

    def is_provisional(self, item: JudgedItem) -> bool:
        """Tell whether a task is in a state in which the results that are missing would count."""
        may_have_children = bool(item.children) or self._awaits_claims
        return super().is_provisional(item) and (state_of(item) in STARTED or may_have_children)

    def asides(self, item: JudgedItem) -> Sequence[Aside]:
        """Return what a task that is still to do waits for."""
        if is_to_do(item) and (why := self._waiting.why(item)):
            return [Aside("Blocked", why)]
        return ()

    @cached_property
    def terms(self) -> Terms:
        """The terms that any of its tasks uses."""
        used = {term for task in self.source.items for term in self.terms_of(task)}
        return tuple(term for term in (GATE_TERM, TIER_TERM, *TERMS.items()) if term in used)

    def terms_of(self, item: JudgedItem) -> Terms:
        """Return the terms of a task's gate, tier and evidence."""
        tiers = [TIER_TERM] if item.shown("tier") in TIERS else []
        return (GATE_TERM, *tiers, *super().terms_of(item))

    def text_of(self, item: JudgedItem) -> str:
        """Return a task's field `text`. It is no known field, as that would change the hash in its records."""
        return item.fields.get("text", "")

    def other_fields(self, item: JudgedItem) -> Fields:
        """Return a task's own fields but for its text."""
        return {name: value for name, value in item.fields.items() if name != "text"}

    def gate_says_more(self, item: JudgedItem) -> bool:
        """Tell whether a task's gate in prose is more than the name of one of its tests."""
        return item.shown("gate").strip("`") not in ("", *map(gate_label, gates_of(item)))

    def result_lines(self, item: JudgedItem) -> list[ResultLine]:
        """Return how each check of a task went."""
        return result_lines(self.report, item)

    def item_context(self, item: JudgedItem) -> Variables:
        """Add a task's gates and dependencies."""
        dependencies = _shown_dependencies(item)
        return {
            **super().item_context(item),
            "gate_says_more": self.gate_says_more(item),
            "tier": tier_label(item.shown("tier")),
            "needs": [self.report.by_key[link.targets.items[0]] for link in dependencies if link.targets.items],
            "other_needs": ", ".join(link.name for link in dependencies if not link.targets.items),
            "needed_by": self._needed_by.get(item.key, []),
            "named_needs": [link.name for link in dependencies],
        }

    def group_context(self, group: Group) -> Variables:
        """Add what the plan says about a system, and its dependencies."""
        return {
            "system": group.facts,
            "needs": self._system_map.needs[group.name],
            "needed_by": self._system_map.needed_by[group.name],
            "neighbourhood": self._system_map.neighbourhood(group),
        }

    def group_rows(self, group: Group) -> Pairs:
        """Yield a system's declared state with its evidence, and why it is dark."""
        system = group.facts
        if system is None:
            return
        yield "Declared state", system.shown("status")
        for entry in system.results:
            outcome = "a failure" if entry.outcome == "failed" else ""
            parts = [entry.shown(field) for field in ("date", "source", "note")]
            yield "Evidence for that", joined(" · ", entry.word, outcome, *parts)
        if is_dark(group):
            yield "Dark (built, and switched off)", system.shown("dark_blocker") or self.why_no_blocker(group)

    def why_no_blocker(self, group: Group) -> str:
        """Return what stands in place of a dark system's blocker, if there is none to show."""
        if group.facts and group.facts.is_hidden("dark_blocker"):
            return "Its blocker is hidden."
        return "No blocker is recorded."

    def source_context(self) -> Variables:
        """Add the map, the dark systems and the cancelled tasks."""
        return {
            "system_map": self._system_map,
            "dark": [group for group in self.source.groups if is_dark(group)],
            "cancelled": [task for task in self.source.items if task.verdict == "excluded"],
        }

    def facets(self, item: JudgedItem, group: Group) -> Pairs:
        """Yield a task's state and tier, whether it is dark, and its sort of proof."""
        yield from super().facets(item, group)
        yield "state", state_of(item)
        yield "tier", self._tier_spellings.get(item.shown("tier").casefold(), "")
        if self._has_dark_systems:
            yield "dark", "yes" if is_dark(group) else "no"
        if item.ruling.basis:
            yield "proof", sort_of_proof(item)

    def facet_labels(self) -> dict[str, dict[str, str]]:
        """Return the names of the tiers and of the sorts of proof."""
        proofs = {"runtime": LADDER["runtime"], "hermetic": LADDER["hermetic"], "other": "Sign-off or other"}
        return {"tier": {tier: tier_label(tier) for tier in TIERS}, "proof": proofs}

    def search_text(self, item: JudgedItem) -> Pairs:
        """Yield the name of a task's tier, and the tasks that need it."""
        yield from super().search_text(item)
        yield "tier", tier_label(item.shown("tier"))
        for task in self._needed_by.get(item.key, [])[:MOST_CASES]:
            yield "needed by", task.id

    def terminal_rows(self, item: JudgedItem) -> Pairs:
        """Yield a task's text and gate, and then its proof."""
        yield "Text", joined(" ", *self.text_of(item).split())
        yield "Gate", item.shown("gate")
        yield from super().terminal_rows(item)

    @cached_property
    def _tasks_as_listed(self) -> list[JudgedItem]:
        """All tasks, with those of each system in the order of its page. The systems may take turns."""
        of_systems = {group.name: iter(self.order.items(group)) for group in self.source.groups}
        return [next(of_systems[task.group]) for task in self.order.items_across_groups]

    @cached_property
    def _awaits_claims(self) -> bool:
        return any(source.has_claims and source.presence == "unread" for source in self.report.sources)

    @cached_property
    def _has_dark_systems(self) -> bool:
        return any(map(is_dark, self.source.groups))

    @cached_property
    def _tier_spellings(self) -> dict[str, str]:
        """The first spelling of each tier, by its folded case. It is empty for a plan with no tiers."""
        spellings: dict[str, str] = {}
        for task in self.source.items:
            spellings.setdefault(task.shown("tier").casefold(), word_or_empty(task.shown("tier")))
        return spellings if any(spellings) else {}

    @cached_property
    def _system_map(self) -> SystemMap:
        return SystemMap(self.source)

    @cached_property
    def _needed_by(self) -> dict[Key, list[JudgedItem]]:
        needed_by: dict[Key, list[JudgedItem]] = {}
        for task in self.source.items:
            for link in _shown_dependencies(task):
                for key in link.targets.items:
                    needed_by.setdefault(key, []).append(task)
        return needed_by


def _shown_dependencies(task: Item) -> list[Link]:
    return [link for link in task.links_of("needs") if link.name]
