"""What the pages of a plan add: claims beside proof, gates, evidence and dependencies."""

from collections.abc import Iterator
from functools import cached_property

from proofsite.kinds.plan.chain import chain_of, origin_of
from proofsite.kinds.plan.figures import PlanFigures, sort_of_proof
from proofsite.kinds.plan.system_map import SystemMap
from proofsite.kinds.plan.tasks import evidence_of, gate_counts, gate_hint, gate_label, gates_of, is_dark, state_of
from proofsite.kinds.plan.words import STARTED, tier_label
from proofsite.kinds.view import Pairs, Variables, View
from proofsite.model.claims import name_of_test
from proofsite.model.digests import digest
from proofsite.model.facts import Item, Key, Link, Recorded, Result
from proofsite.model.problems import quoted
from proofsite.model.report import Group, JudgedItem, Report, Source
from proofsite.model.wording import joined, listed

MOST_CASES = 50


class PlanView(View):
    """A plan."""

    noun = "task"
    legend_title = "What counts as evidence"
    titles_are_prose = True
    items_per_page = 100
    item_template = "pages/task.md"
    group_template = "pages/subsystem.md"
    source_template = "pages/plan.md"
    headline_part = "plan/headline.md"
    totals_part = "plan/totals.md"
    summary_part = "plan/summary.md"
    figures_type = PlanFigures

    # For its templates.
    evidence_of = staticmethod(evidence_of)
    gates_of = staticmethod(gates_of)
    gate_label = staticmethod(gate_label)
    gate_counts = staticmethod(gate_counts)
    gate_hint = staticmethod(gate_hint)
    is_dark = staticmethod(is_dark)
    origin_of = staticmethod(origin_of)

    def __init__(self, report: Report, source: Source) -> None:
        super().__init__(report, source)
        if not source.mapped:
            self.group_noun = "subsystem"

    def totals_line(self) -> str:
        """Return how many tasks are verified and on what basis, and how many are declared done."""
        figures = PlanFigures(self.source, self.source.items, {})
        line = f"{figures.tally.verified} of {figures.tally.counted} verified, {figures.done} declared done"
        if not figures.tally.verified:
            return line
        run, record, word = figures.bases.values()
        return f"{line}; {run} by this run, {record} on records, {word} on the plan's word"

    def is_provisional(self, item: JudgedItem) -> bool:
        """Tell whether a task has a gate whose results are missing, and a state in which they would count."""
        return super().is_provisional(item) and state_of(item) in STARTED

    def item_context(self, item: JudgedItem) -> Variables:
        """Add a task's gates and dependencies."""
        gates = gates_of(item)
        dependencies = _shown_dependencies(item)
        return {
            "chain": chain_of(item),
            "covers": item.shown("covers").splitlines(),
            "gates": gates,
            "gate_says_more": item.shown("gate").strip("`") not in ("", *map(gate_label, gates)),
            "tier": tier_label(item.shown("tier")),
            "tests": self.report.by_key,
            "most_cases": MOST_CASES,
            "needs": [self.report.by_key[link.targets.items[0]] for link in dependencies if link.targets.items],
            "other_needs": ", ".join(link.name for link in dependencies if not link.targets.items),
            "needed_by": self._needed_by.get(item.key, []),
        }

    def remark_on(self, task: JudgedItem, test: JudgedItem) -> str:
        """Return what a task's page adds to one of its tests, where this run's result is not the whole story."""
        if all(result.run.is_earlier for result in test.results):
            return ", in its last run"
        key = digest(name_of_test(test.group, test.id))
        if test.verdict == "unverified" and any(key in record.passed for record in task.records):
            return ", with a pass on record"
        return ""

    def group_context(self, group: Group) -> Variables:
        """Add what the plan says about a system, and its dependencies."""
        return {
            "system": group.facts,
            "needs": self._system_map.needs[group.name],
            "needed_by": self._system_map.needed_by[group.name],
            "neighbourhood": self._system_map.neighbourhood(group),
        }

    def source_context(self) -> Variables:
        """Add the map, the dark systems and the cancelled tasks."""
        return {
            "system_map": self._system_map,
            "dark": [group for group in self.source.groups if is_dark(group)],
            "cancelled": [task for task in self.source.items if task.verdict == "excluded"],
        }

    def facets(self, item: JudgedItem, group: Group) -> Pairs:
        """Yield a task's state and tier, whether it is dark, and its basis and sort of proof."""
        yield "state", state_of(item)
        yield "tier", item.shown("tier")
        yield "dark", "yes" if is_dark(group) else "no"
        if item.ruling.basis:
            yield "basis", item.ruling.basis
            yield "proof", sort_of_proof(item)

    def search_text(self, item: JudgedItem) -> Iterator[str]:
        """Yield a task's gate and evidence."""
        yield item.shown("gate")
        for entry in evidence_of(item):
            yield entry.shown("source")
            yield entry.shown("note")

    def terminal_rows(self, item: JudgedItem) -> Pairs:
        """Yield a task's gate, how each of its tests went, the runs and records behind that, and its evidence."""
        yield "Gate", item.shown("gate")
        for gate in gates_of(item):
            counts = gate_counts(gate) if gate.targets.has_results else "no result in this run"
            if hint := gate_hint(gate):
                counts += f"; did you mean {quoted(hint)}?"
            yield "Test", f"{gate_label(gate)}: {counts}"
        yield "Covers", ", ".join(item.shown("covers").splitlines())
        for step in chain_of(item):
            if step.origins:
                yield "Proof", f"{step.gate or step.label}, {step.outcome}: {'; '.join(map(_told, step.origins))}"
        for record in item.records:
            yield "Failed", listed([*record.failed, *record.failed_to_run])
        for entry in evidence_of(item):
            day = entry.shown("date") or "undated"
            yield "Evidence", joined(" · ", entry.word, day, entry.shown("source"), entry.shown("note"))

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


def _told(origin: Result) -> str:
    """Return all that is known of the run behind a result, on one line."""
    run = origin.run
    file = origin.place.file if isinstance(origin, Recorded) else ""
    return joined(
        " · ", origin_of(origin), str(origin.day or ""), run.commit[:12], run.ci_url, origin.shown("note"), file
    )


def _shown_dependencies(task: Item) -> list[Link]:
    return [link for link in task.links_of("needs") if link.name]
