"""Which verdicts a page in git may state."""

from proofsite.model.report import JudgedItem, Report


def has_links(report: Report) -> bool:
    """Tell whether any claim's verdict depends on other items.

    This is asked of a whole report, and not of one claim. Otherwise a new child or tag would rewrite the page of the
    claim that it names, which another branch may be changing.
    """
    return bool(report.breaks) or any(map(_is_linked, report.claims.values()))


def _is_linked(claim: JudgedItem) -> bool:
    if claim.links_of("refines"):
        return True
    return any(link.targets.items or link.targets.may_have_failed for link in claim.links_of("verified-by"))
