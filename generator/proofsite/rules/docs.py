"""Rules about what hand-written docs say."""

import re

from proofsite.model.documents import AT_LEAST, Document, Mention, Region
from proofsite.model.findings import Finding, Findings
from proofsite.model.problems import Place, Problems, quoted, refusal
from proofsite.model.report import JudgedItem, Report, Source
from proofsite.rules.context import Context
from proofsite.rules.item_index import ItemIndex
from proofsite.rules.queries import index_named, parse_query


def assertion(context: Context) -> Findings:
    """Find the `assert` markers that do not hold."""
    problems = Problems()
    findings: list[Finding] = []
    for document in context.documents:
        for region in document.regions:
            if region.name == "assert":
                with problems.gathered():
                    check = _broken_floor if region.floors else _broken_assertion
                    findings += check(context, region)
    problems.raise_any()
    yield from findings


def unknown_id(context: Context) -> Findings:
    """Find the code spans that fit a source's `id_pattern` and are no id."""
    patterns = [(source, context.options_of(source).id_pattern) for source in context.report.sources]
    for document in context.documents:
        for mention in dict.fromkeys(document.mentions):
            owners = [source for source, pattern in patterns if pattern and re.fullmatch(pattern, mention.text)]
            if owners and _is_unknown(context.report, mention.text, owners):
                yield _about_mention(document, mention, context.indexes[owners[0].name])


def _broken_assertion(context: Context, region: Region) -> Findings:
    place = region.place
    source_name, name, *claims = region.arguments
    query = parse_query(index_named(context.indexes, source_name, place), claims, place)
    if not context.can_ask(query.source, query.field_names):
        return
    if not (query.verdicts or query.statuses):
        raise refusal(place, "this `assert` claims nothing", "add a verdict or `status=`")
    item = context.report.find(place, name, source_name, query.group)
    if item and query.holds_for(item):
        return
    claim = " ".join(word for word in claims if not word.startswith("group="))
    truth = _truth(query.index, name, item)
    message = f"The text asserts that {name} is {claim}, but {truth}. Rewrite the sentence, or restore the proof."
    group = item.group if item else query.group
    yield Finding(
        source=source_name, group=group, id=name, place=place, message=message, subject=f"{place.file} {claim}"
    )


def _broken_floor(context: Context, region: Region) -> Findings:
    place, floors = region.place, region.floors
    number = floors[0].removeprefix(AT_LEAST)
    if len(floors) > 1 or not re.fullmatch("[1-9][0-9]{0,8}", number):
        raise refusal(place, f"`{AT_LEAST}` needs one whole number above 0", f"write it as in `{AT_LEAST}40`")
    source_name, *filters = (argument for argument in region.arguments if argument not in floors)
    query = parse_query(index_named(context.indexes, source_name, place), filters, place)
    found = len(query.items())
    if not context.can_ask(query.source, query.field_names) or found >= int(number):
        return
    claim = " ".join(filters) or "items"
    problem = f"The text asserts that {source_name} has at least {int(number):,} {claim}, but it has {found:,}."
    yield Finding(
        source=source_name,
        group=query.group,
        place=place,
        message=f"{problem} Rewrite the sentence, or restore the proof.",
        subject=f"{place.file} {claim}",
        excess=int(number) - found,
    )


def _truth(index: ItemIndex, name: str, item: JudgedItem | None) -> str:
    if item:
        return f"it is {item.verdict} ({item.status})"
    if near := index.ids.nearest(name):
        return f"{index.source.name} has no such id (the nearest is {quoted(near)})"
    return f"{index.source.name} has no such id"


def _is_unknown(report: Report, text: str, owners: list[Source]) -> bool:
    # An absent source might have this id.
    if text in report.by_id or any(source.presence != "present" for source in owners):
        return False
    return not any(report.group(source.name, text) for source in owners)


def _about_mention(document: Document, mention: Mention, index: ItemIndex) -> Finding:
    source = index.source
    remedy = "Correct or remove the mention."
    if near := index.ids.nearest(mention.text):
        remedy = f"Did you mean {quoted(near)}?"
    message = f"{quoted(mention.text)} looks like an id of {source.name}, but there is none. {remedy}"
    place = Place(document.name, mention.line)
    return Finding(source=source.name, id=mention.text, place=place, message=message, subject=document.name)
