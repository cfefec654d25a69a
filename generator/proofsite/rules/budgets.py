"""The most items that a team allows at some status or verdict."""

from proofsite.config.schema import Budget
from proofsite.model.findings import Finding, Findings
from proofsite.model.problems import Place
from proofsite.model.wording import joined, plural
from proofsite.rules.context import Context
from proofsite.rules.queries import Query, refuse_unknown_names


def budget(context: Context) -> Findings:
    """Find the budgets that are overstepped. Excluded items don't count."""
    for index, limit in enumerate(context.project.config.budgets):
        source = context.report.by_name.get(limit.source)
        if source is None:
            continue
        place = context.project.place("budgets", index)
        query = Query(context.indexes[source.name], limit.group, limit.verdict, limit.status, skips_excluded=True)
        refuse_unknown_names(query, place)
        used = len(query.items())
        if used > limit.max:
            yield _overstepped(limit, used, place)


def _overstepped(limit: Budget, used: int, place: Place) -> Finding:
    what = joined(" and ", " or ".join(limit.status), " or ".join(limit.verdict))
    scope = joined("/", limit.source, limit.group)
    excess = used - limit.max
    problem = f"{scope} has {plural(used, 'item')} at {what}, over its budget of {limit.max:,}."
    message = f"{problem} Prove {excess:,} more, or raise `max`."
    return Finding(source=limit.source, group=limit.group, place=place, message=message, subject=what, excess=excess)
