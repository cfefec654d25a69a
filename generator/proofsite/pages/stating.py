"""Which verdicts a page in git may state."""

from proofsite.model.report import Report


def has_links(report: Report) -> bool:
    """Tell whether any claim's verdict may depend on other items.

    This is asked of a whole report, and not of one claim. Otherwise a new child or tag would rewrite the page of the
    claim that it names, which another branch may be changing.
    """
    has_checks = any(source.has_results and not source.has_claims for source in report.sources)
    for claim in report.claims.values():
        has_parents = claim.links_of("refines") or claim.links_of("may-refine")
        if has_parents or (has_checks and claim.links_of("verified-by")):
            return True
    return bool(report.breaks)
