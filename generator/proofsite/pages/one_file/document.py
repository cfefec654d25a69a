"""Putting the one-file report together."""

import re
from datetime import UTC, date, datetime

from markupsafe import Markup

from proofsite.config.project import Project
from proofsite.model.facts import Key
from proofsite.model.grouping import grouped
from proofsite.model.published import PublishedRun
from proofsite.model.report import Report
from proofsite.model.verdicts import MEANINGS
from proofsite.model.wording import joined, visible
from proofsite.pages.one_file import findings, matrices
from proofsite.pages.one_file.checks import CheckLists
from proofsite.pages.one_file.claims import ClaimEntry, claim_entry
from proofsite.pages.one_file.items import ItemRow, item_rows
from proofsite.pages.one_file.links import PageLinks
from proofsite.pages.one_file.origins import Origins
from proofsite.pages.one_file.proof import proof_of
from proofsite.pages.one_file.summary import summary_of
from proofsite.pages.renderer import Renderer
from proofsite.pages.repository import repository_of

_NEEDS_ESCAPE_IN_CSS = re.compile(r"[^A-Za-z0-9 .,-]")
# The margin has one line, and the commit must fit on it.
_LONGEST_RELEASE_IN_MARGIN = 24


def one_file(project: Project, report: Report, run: PublishedRun, today: date, release: str = "") -> str:
    """Return a full report as one HTML page. `today` is the day that its rules went by."""
    renderer, config = Renderer(project, report), project.config
    views = renderer.views
    time = _in_utc(run.time)
    pen = PageLinks(report, repository_of(project), run.commit)
    origins = Origins(report, pen)
    lists = CheckLists(report, views, origins)
    claims: dict[Key, ClaimEntry] = {}
    rows: dict[tuple[str, str], list[ItemRow]] = {}
    for group in report.groups:
        view = views[group.source]
        if view.source.has_claims:
            claims |= {item.key: claim_entry(view, item, proof_of(item, lists, origins)) for item in group.items}
        else:
            rows[group.source, group.name] = item_rows(view, group, origins)
    numbered = findings.numbered(report)
    context: dict[str, object] = {
        "pen": pen,
        "report": report,
        "run": run,
        "time": time,
        "release": release,
        # A day's difference is only that of time zones.
        "other_day": today if abs((today - time.date()).days) > 1 else None,
        "margin": _margin(run, release),
        "hides_fields": bool(config.hide_fields) or any(source.hide_fields for source in config.sources.values()),
        "summary": summary_of(report, origins.all, run),
        "meanings": MEANINGS,
        "views": list(views.values()),
        "trace": matrices.trace_of(report),
        "layers": {name: bands for name, view in views.items() if (bands := matrices.layer_bands(view))},
        "claims": claims,
        "rows": rows,
        "lists": lists,
        "origins": origins.all,
        "findings_of": grouped(numbered, lambda each: each.finding.key),
        "rules": findings.by_rule(config, numbered),
        "rules_off": findings.rules_turned_off(config),
        "waivers": findings.waiver_rows(config, numbered, today),
    }
    return renderer.templates.render("one_file/document.html", context)


def _in_utc(time: datetime) -> datetime:
    """Return a time in UTC. One with no zone is taken to be that already, so that no machine's zone has a say."""
    if time.tzinfo is None:
        return time.replace(tzinfo=UTC)
    return time.astimezone(UTC)


def _margin(run: PublishedRun, release: str) -> Markup:
    """Return the text at the foot of each printed page, as a CSS string. HTML's escapes mean nothing in a style."""
    if len(release) > _LONGEST_RELEASE_IN_MARGIN:
        release = f"{release[:_LONGEST_RELEASE_IN_MARGIN]}…"
    commit = joined(" ", run.commit or "no commit", "with local changes" if run.modified else "")
    text = visible(joined(" · ", release and f"Release {release}", commit, f"{_in_utc(run.time):%Y-%m-%d}"))
    escaped = _NEEDS_ESCAPE_IN_CSS.sub(lambda match: f"\\{ord(match[0]):x} ", text)
    return Markup(f'"{escaped}"')
