"""Rules about what a plan claims."""

from proofsite.kinds.claims.records import takes_a_sign_off
from proofsite.kinds.plan.tasks import state_of
from proofsite.kinds.plan.waiting import is_finished
from proofsite.kinds.scope import Scope, about_group
from proofsite.model.facts import Link, Subject
from proofsite.model.findings import Findings, Rule, about
from proofsite.model.report import JudgedItem
from proofsite.model.wording import listed, plural

_MOST_IN_CYCLE = 12


def over_claim(scope: Scope) -> Findings:
    """Find the done tasks that are only partial or unverified. A lapse has a rule of its own."""
    for task in _done_tasks(scope):
        if task.verdict in ("partial", "unverified") and not task.ruling.lapses:
            proof = "Have it signed off" if takes_a_sign_off(task) else "Record a passing run"
            yield about(task, f"It is declared done, but {task.verdict}. {proof}, or reopen it.")


def done_with_planned_gate(scope: Scope) -> Findings:
    """Find the done tasks whose test is yet to be written."""
    for task in _done_tasks(scope):
        if task.private("verification").casefold() == "planned-test":
            yield about(task, "It is declared done, but its gate is only planned. Write the test, and update the task.")


def complete_with_work_left(scope: Scope) -> Findings:
    """Find the systems that call themselves complete while tasks are left."""
    for group, system in scope.described_groups():
        left = [task for task in group.items if not is_finished(task)]
        if left and system.private("status").lstrip("*_ ").casefold().startswith("complete"):
            message = f"Its status says complete, with {plural(len(left), 'task')} not done. Finish them, or change it."
            yield about_group(group, message)


def unknown_dependency(scope: Scope) -> Findings:
    """Find the dependencies that name nothing in their plan."""
    remedy = "Correct or remove the name."
    for group, system in scope.described_groups():
        for link in _dead_ends(system):
            message = f"It depends on {link.quote(link.field)}, which is no system of this plan. {remedy}"
            yield about_group(group, message, link.fingerprint(link.field))
    for task in scope.items():
        for link in _dead_ends(task):
            message = f"It depends on {link.quote(link.field)}, which names no single task here. {remedy}"
            yield about(task, message, link.fingerprint(link.field))


def dependency_cycle(scope: Scope) -> Findings:
    """Find each circle of systems or tasks, once, at its first member."""
    for source in scope.sources:
        for names in source.group_cycles:
            group = scope.report.group(source.name, names[0])
            if group and group.facts:
                yield about_group(group, _cycle_message(list(names)), " ".join(sorted(names)))
        for keys in source.item_cycles:
            tasks = [scope.report.by_key[key] for key in keys]
            ids = [task.id for task in tasks]
            yield about(tasks[0], _cycle_message(ids), " ".join(sorted(ids)))


def _done_tasks(scope: Scope) -> list[JudgedItem]:
    return [task for task in scope.items() if state_of(task) == "done"]


def _dead_ends(subject: Subject) -> list[Link]:
    return [link for link in subject.links_of("needs") if not (link.targets.items or link.targets.group)]


def _cycle_message(names: list[str]) -> str:
    circle = f"{listed(names, _MOST_IN_CYCLE)} depend on one another"
    if len(names) == 1:
        circle = f"{names[0]} depends on itself"
    return f"{circle}, so none can be finished first. Remove a dependency, or split out what they share."


# fmt: off
RULES = (
    Rule("unknown-dependency", "error", 250, unknown_dependency,
         "A dependency names nothing in the plan."),
    Rule("over-claim", "warning", 500, over_claim,
         "A task is declared done, but is partial or unverified."),
    Rule("done-with-planned-gate", "warning", 520, done_with_planned_gate,
         "A task is declared done while its gate is only planned."),
    Rule("complete-with-work-left", "warning", 540, complete_with_work_left,
         "A system's status starts with \"complete\" while tasks are left."),
    Rule("dependency-cycle", "warning", 550, dependency_cycle,
         "Systems or tasks depend on one another in a circle."),
)
# fmt: on
