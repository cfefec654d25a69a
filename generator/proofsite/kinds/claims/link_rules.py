"""Rules about the links between claims, and from results to claims."""

from proofsite.kinds.scope import Scope
from proofsite.model.digests import digest
from proofsite.model.facts import HIDDEN, UNSURE, Link
from proofsite.model.findings import Findings, Rule, about
from proofsite.model.problems import quoted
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
        message = f"It is tagged with {name}, which is the id of no single claim. {remedy}"
        yield about(scope.report.by_key[key], message, digest(tag.name))


def _has_every_claim(scope: Scope) -> bool:
    return all(source.presence == "present" for source in scope.report.sources if source.has_claims)


def _about_parent(link: Link) -> str:
    remedy = "Correct or remove the name."
    if link.targets.hint and not link.is_hidden(link.field):
        remedy = f"Write {link.targets.hint}."
    return f"Its parent {link.quote(link.field)} is the id of no single claim. {remedy}"


# fmt: off
RULES = (
    Rule("unknown-link", "error", 150, unknown_link,
         "A parent is the id of no claim, or of several."),
    Rule("link-cycle", "error", 160, link_cycle,
         "Claims are one another's parents, in a circle."),
    Rule("unknown-tag", "warning", 570, unknown_tag,
         "A test or a result is tagged with the id of no claim, or of several."),
)
# fmt: on
