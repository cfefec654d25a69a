"""Rules about the links between claims, and from results to claims."""

from proofsite.config.words import yaml_list, yaml_word
from proofsite.kinds.claims.gates import gate_hint, named_gates
from proofsite.kinds.claims.words import OWN
from proofsite.kinds.scope import Scope
from proofsite.model.digests import digest
from proofsite.model.facts import HIDDEN, UNSURE, Link
from proofsite.model.findings import Finding, Findings, Rule, about
from proofsite.model.problems import Place, quoted
from proofsite.model.report import Source
from proofsite.model.tags import names_in
from proofsite.model.wording import listed

_MOST_IN_CIRCLE = 12


def unknown_link(scope: Scope) -> Findings:
    """Find the parents that name no single claim."""
    if not _has_every_claim(scope):
        return
    for claim in scope.items():
        for link in claim.links_of("refines"):
            if claim.verdict != "excluded" and (UNSURE in link.flags or not link.targets.items):
                yield about(claim, _about_parent(link), link.fingerprint(link.field))


def link_cycle(scope: Scope) -> Findings:
    """Find each circle of parents, once, at its first member."""
    for identities in scope.report.circles:
        claims = [scope.report.claims[identity] for identity in identities]
        ids = [claim.id for claim in claims]
        circle = f"{listed(ids, _MOST_IN_CIRCLE)} are one another's parents, so none of them can be verified."
        if len(ids) == 1:
            circle = f"{ids[0]} is its own parent, so it cannot be verified."
        yield about(claims[0], f"{circle} Remove a parent.", digest(" ".join(sorted(ids))))


def unknown_tag(scope: Scope) -> Findings:
    """Find the tags that name no single claim."""
    if not _has_every_claim(scope):
        return
    for key, tag, candidates in scope.report.unknown_tags:
        name, remedy = quoted(tag.name), "Correct the tag, or add the claim."
        if tag.is_hidden:
            name = HIDDEN
        elif candidates:
            remedy = f"Write {' or '.join(candidates)}. Until then only a failure of it counts."
        message = f"It is tagged with {name}, which is not the id of exactly one claim. {remedy}"
        yield about(scope.report.by_key[key], message, digest(tag.name))


def excluded_parent(scope: Scope) -> Findings:
    """Find the claims that count, and whose parents are all excluded."""
    for claim in scope.items():
        parents = scope.report.parents.get(claim.key, ())
        if parents and claim.verdict != "excluded" and all(parent.verdict == "excluded" for parent in parents):
            problem = f"Its parent {quoted(parents[0].id)} is excluded, so its verdict reaches no claim above that."
            yield about(claim, f"{problem} Give it another parent, or exclude it too.")


def unread_links(scope: Scope) -> Findings:
    """Find the fields that hold nothing but the ids of claims, in sources that have no links of that sort."""
    # A number may as well be a rank or a count.
    ids = {claim.id for claim in scope.report.claims.values() if not claim.id.replace(".", "").isdigit()}
    for source in scope.report.sources:
        if undecided := list(_undecided_link_types(source)):
            yield from undecided
            continue
        built_in = "parents" if source.has_claims else "verifies"
        if not ids or source.has_tests or built_in in source.vocabulary.columns or _has_links(scope, source):
            continue
        for field in _fields_of_ids(source, ids):
            problem = f"Its field {quoted(field)} holds the ids of claims, and is not read as links."
            message = f"{problem} If it has its {built_in}, read it with `fields: {{{built_in}: {yaml_word(field)}}}`."
            yield Finding(source=source.name, place=Place(source.items[0].place.file), message=message, subject=field)


def gate_not_run(scope: Scope) -> Findings:
    """Find the requirements and done tasks that name a check which this run's results lack."""
    has_tests = any(source.has_tests and source.presence == "present" for source in scope.report.sources)
    for claim in scope.items():
        gates = [gate for gate in named_gates(claim) if not _has_run(gate) and (has_tests or gate_hint(gate))]
        if not gates or not scope.claim_of(claim).is_due:
            continue
        names = [gate.quote(gate.field) for gate in gates]
        message = f"No case of {listed(names)} ran in this run. Run it, or correct `test_names`."
        if hints := [quoted(gate_hint(gate)) for gate in gates if gate_hint(gate)]:
            message += f" Did you mean {listed(hints)}?"
        yield about(claim, message)


def _undecided_link_types(source: Source) -> Findings:
    """Find each type of link that may stand for parents, at its first use."""
    places: dict[str, Place] = {}
    for item in source.items if source.has_claims else ():
        for link in item.links_of("may-refine"):
            places.setdefault(link.field.removeprefix(OWN), item.place)
    for field, place in places.items():
        problem = f"Its links of the type {quoted(field)} are not read as parents, and only hold claims at partial."
        example = yaml_list(list(dict.fromkeys(["links", field])))
        remedy = f"List all the types that are parents, as in `parent_links: {example}`."
        yield Finding(source=source.name, place=Place(place.file), message=f"{problem} {remedy}", subject=field)


def _has_run(gate: Link) -> bool:
    tests = gate.targets
    return bool(tests.passed or tests.failed or tests.doubtful or tests.weak or tests.is_set_aside)


def _has_links(scope: Scope, source: Source) -> bool:
    if source.has_claims:
        return any(item.links_of("refines") for item in source.items)
    return any(item.key in scope.report.resting_on for item in source.items)


def _fields_of_ids(source: Source, ids: set[str]) -> list[str]:
    only_ids: dict[str, bool] = {}
    for item in source.items:
        for field, value in item.fields.items():
            if only_ids.get(field, True):
                only_ids[field] = value != item.id and ids.issuperset(names_in(value))
    return [field for field, holds in only_ids.items() if holds]


def _has_every_claim(scope: Scope) -> bool:
    return all(source.presence == "present" for source in scope.report.sources if source.has_claims)


def _about_parent(link: Link) -> str:
    remedy = "Correct or remove the name."
    if link.targets.hint and not link.is_hidden(link.field):
        commas = ", with commas between several" if " " in link.name and len(link.targets.items) > 1 else ""
        remedy = f"Write {link.targets.hint}{commas}."
    return f"Its parent {link.quote(link.field)} is not the id of exactly one claim. {remedy}"


# fmt: off
RULES = (
    Rule("unknown-link", "error", 150, unknown_link,
         "A name under parents matches no claim, or more than one."),
    Rule("link-cycle", "error", 160, link_cycle,
         "Claims are one another's parents, in a circle."),
    Rule("gate-not-run", "warning", 530, gate_not_run,
         "A requirement or a done task names a test that is missing from this run's results."),
    Rule("unread-links", "warning", 580, unread_links,
         "A field holds the ids of claims, but is not read as links."),
    Rule("excluded-parent", "warning", 590, excluded_parent,
         "A claim is not excluded, but all its parents are."),
    Rule("unknown-tag", "warning", 570, unknown_tag,
         "A tag on a test or a result matches no claim, or more than one."),
)
# fmt: on
