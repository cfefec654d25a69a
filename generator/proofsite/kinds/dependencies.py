"""What the names in a plan's `dependencies` stand for."""

from proofsite.model.details import Task
from proofsite.model.graphs import cyclic_groups
from proofsite.model.report import Group, Item, Report, Source


def task_named(report: Report, asker: Item, name: str) -> Item | None:
    """The task with that id in the asker's own group, or else the only one in its plan."""
    if own := report.by_key.get((asker.source, asker.group, name)):
        return own
    found = [item for item in report.by_id.get(name, ()) if item.source == asker.source]
    return found[0] if len(found) == 1 else None


def tasks_needed(report: Report, item: Item) -> list[Item]:
    names = item.detail.dependencies if isinstance(item.detail, Task) else ()
    return [task for name in names if (task := task_named(report, item, name))]


def systems_needed(report: Report, group: Group) -> list[Group]:
    names = group.system.dependencies if group.system else ()
    return list({found.name: found for name in names if (found := report.group(group.source, name))}.values())


def system_cycles(report: Report, source: Source) -> list[list[Group]]:
    groups = {group.name: group for group in source.groups if group.system}
    needs = {name: [needed.name for needed in systems_needed(report, group)] for name, group in groups.items()}
    return [[groups[name] for name in cycle] for cycle in cyclic_groups(needs)]


def task_cycles(report: Report, source: Source) -> list[list[Item]]:
    dependent = (item for item in source.items if isinstance(item.detail, Task) and item.detail.dependencies)
    needs = {item.key: [needed.key for needed in tasks_needed(report, item)] for item in dependent}
    return [[report.by_key[key] for key in cycle] for cycle in cyclic_groups(needs)]
