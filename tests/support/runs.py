"""One run after another, each on top of the last."""

import json

AGAINST = ("check", "--only", "rules", "--against", "old.json")


def remember(project):
    return project.write("old.json", project.ok("export").out)


def weakened(project, *arguments):
    findings = json.loads(project.run(*AGAINST, "--format", "json", *arguments).out)["findings"]
    return [finding["message"] for finding in findings if finding["rule"] == "weakened" and finding["fails"]]


def rebuild(project):
    if project.has("site"):
        project.ok("build", "--previous", "site")
    else:
        project.ok("build")
    return json.loads(project.read("site/report/report.json"))["history"]


GATED = "sources: {p: {kind: plan, path: '*/plan.json'}, t: {kind: tests, path: '*/junit.xml', optional: true}}"
