"""Reading what a command found."""

RULES = ("check", "--only", "rules")


def waiver(**keys):
    entry = {"rule": "failed", "source": "ledger", "id": "a", "reason": "Bug 7", "until": "2026-05-01"} | keys
    return {"waivers": [{key: value for key, value in entry.items() if value is not None}]}


def statuses(project):
    return project.export()["sources"][0]["statuses"]


def found(project, rule, *arguments):
    findings = project.findings(rule, *arguments)
    assert all(finding["file"] and finding["message"].count(". ") >= 1 for finding in findings), (
        "a problem and a remedy"
    )
    return [finding["id"] for finding in findings]
