"""Rules about what a plan claims."""

from collections.abc import Iterator

from proofsite.kinds.dependencies import system_cycles, task_cycles, task_named
from proofsite.model.details import Task
from proofsite.model.problems import quoted
from proofsite.model.report import Finding, Group, System
from proofsite.model.wording import listed, plural
from proofsite.rules.context import Context, Findings, about


def over_claim(context: Context) -> Findings:
    for item, task in context.tasks:
        if task.state == "done" and item.verdict in ("partial", "unverified"):
            yield about(item, f"It is declared done, but {item.verdict}. Record a passing run, or reopen it.")


def undated_proof(context: Context) -> Findings:
    for item, task in context.tasks:
        if item.verdict == "verified" and not task.gates_green and not any(proof.date for proof in task.proofs):
            yield about(item, "Its only proof is undated, so nobody can tell how old it is. Add the date of the run.")


def done_with_planned_gate(context: Context) -> Findings:
    for item, task in context.tasks:
        if task.state == "done" and task.verification.casefold() == "planned-test":
            yield about(item, "It is declared done, but its gate is only planned. Write the test, and update the task.")


def gate_not_run(context: Context) -> Findings:
    if not any(source.kind == "tests" for source in context.sources):
        return
    for item, task in context.tasks:
        names = [quoted(gate.name) for gate in task.gates if not gate.passed and not gate.failed]
        if names and task.state == "done":
            yield about(item, f"No case of {listed(names)} ran in this run. Run it, or correct `test_names`.")


def unknown_evidence_kind(context: Context) -> Findings:
    def message(kind: str) -> str:
        return f"Evidence of the kind {quoted(kind)} has no weight. Correct the word, or list it in `evidence_kinds`."

    for item, task in context.tasks:
        for kind in dict.fromkeys(entry.kind for entry in task.evidence if entry.weight == "unknown"):
            yield about(item, message(kind), kind)
    for group, system in _systems(context):
        for kind in dict.fromkeys(entry.kind for entry in system.evidence if entry.weight == "unknown"):
            yield _about_system(group, system, message(kind), kind)


def complete_with_work_left(context: Context) -> Findings:
    for group, system in _systems(context):
        tasks = [item.detail for item in group.items if isinstance(item.detail, Task)]
        left = sum(task.state not in ("done", "cancelled") for task in tasks)
        if left and system.status.lstrip("*_ ").casefold().startswith("complete"):
            message = f"Its status says complete, with {plural(left, 'task')} not done. Finish them, or change it."
            yield _about_system(group, system, message)


def unknown_dependency(context: Context) -> Findings:
    for group, system in _systems(context):
        for name in system.dependencies:
            if not context.report.group(group.source, name):
                message = f"It depends on {quoted(name)}, which is no system of this plan. Correct or remove the name."
                yield _about_system(group, system, message, name)
    for item, task in context.tasks:
        for name in task.dependencies:
            if not task_named(context.report, item, name) and not context.report.group(item.source, name):
                message = f"It depends on {quoted(name)}, which names no single task here. Correct or remove the name."
                yield about(item, message, name)


def dependency_cycle(context: Context) -> Findings:
    def message(names: list[str]) -> str:
        circle = f"{listed(names, 12)} depend on one another" if len(names) > 1 else f"{names[0]} depends on itself"
        return f"{circle}, so none can be finished first. Remove a dependency, or split out what they share."

    for source in context.sources:
        for groups in system_cycles(context.report, source):
            names = [group.name for group in groups]
            if system := groups[0].system:
                yield _about_system(groups[0], system, message(names), " ".join(sorted(names)))
        for items in task_cycles(context.report, source):
            names = [item.id for item in items]
            yield about(items[0], message(names), " ".join(sorted(names)))


def _systems(context: Context) -> Iterator[tuple[Group, System]]:
    return ((group, group.system) for source in context.sources for group in source.groups if group.system)


def _about_system(group: Group, system: System, message: str, subject: str = "") -> Finding:
    name = group.name
    return Finding(source=group.source, group=name, id=name, place=system.place, message=message, subject=subject)
