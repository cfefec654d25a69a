"""Projects of any size, for tests of growth and of indexes."""

from datetime import date

from proofsite.pipeline import current_report, open_project, read_inputs

ROWS = {
    "kind": "ledger",
    "path": "rows.csv",
    "id": "id",
    "group": "area",
    "status": "result",
    "id_pattern": r"row\d+z?",
    "verdicts": {"verified": "pass", "failed": "fail"},
}


def with_areas(project, areas, result="pass", **config):
    """Eight rows in each of some areas. Each area has an owner and a tier of its own."""
    lines = [f"row{n},area{n % areas},{result},team-{n % areas}-lead,t{n % areas}" for n in range(8 * areas)]
    project.write("rows.csv", "\n".join(["id,area,result,owner,tier", *lines]))
    return project.config({"sources": {"rows": ROWS}, **config})


def report_of(project):
    return current_report(read_inputs(open_project(project.path)), date(2026, 1, 1))
