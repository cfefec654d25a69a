"""Rules about what hand-written docs say."""

import re

from proofsite.kinds.queries import parse_query, source_named
from proofsite.model.documents import Region
from proofsite.model.problems import Place, Problems, closest, quoted, refusal
from proofsite.model.report import Finding, Report
from proofsite.rules.context import Context, Findings


def assertion(context: Context) -> Findings:
    problems, findings = Problems(), list[Finding]()
    for region in (region for document in context.documents for region in document.regions if region.name == "assert"):
        with problems.gathered():
            findings += _test(context.report, region)
    problems.raise_any()
    yield from findings


def _test(report: Report, region: Region) -> Findings:
    place = region.place
    source, name, *claims = region.arguments
    query = parse_query(source_named(report, source, place), claims, place)
    if query.source.presence != "present":
        return
    if not (query.verdicts or query.statuses):
        raise refusal(place, "this `assert` claims nothing", "add a verdict or `status=`")
    item = report.find(place, name, source, query.group)
    if item is None or not query.holds_for(item):
        claim = " ".join(word for word in claims if not word.startswith("group="))
        truth = f"it is {item.verdict} ({item.status})" if item else f"{source} has no such id"
        if item is None and (near := closest(name, (each.id for each in query.source.items))):
            truth += f" (the nearest is {quoted(near)})"
        message = f"The text asserts that {name} is {claim}, but {truth}. Rewrite the sentence, or restore the proof."
        group, subject = item.group if item else query.group, f"{place.file} {claim}"
        yield Finding(source=source, group=group, id=name, place=place, message=message, subject=subject)


def unknown_id(context: Context) -> Findings:
    report = context.report
    patterns = {source.name: pattern for source in report.sources if (pattern := context.config_of(source).id_pattern)}
    for document in context.documents if patterns else ():
        for mention in dict.fromkeys(document.mentions):
            text = mention.text
            owners = [report.by_name[name] for name, pattern in patterns.items() if re.fullmatch(pattern, text)]
            # An absent source might have this id.
            if not owners or text in report.by_id or any(source.presence != "present" for source in owners):
                continue
            if not any(report.group(source.name, text) for source in owners):
                near = closest(text, (item.id for item in owners[0].items))
                remedy = f"Did you mean {quoted(near)}?" if near else "Correct or remove the mention."
                message = f"{quoted(text)} looks like an id of {owners[0].name}, but there is none. {remedy}"
                place = Place(document.name, mention.line)
                yield Finding(source=owners[0].name, id=text, place=place, message=message, subject=document.name)
