"""A Report in the form that is published."""

from proofsite.config.project import Project
from proofsite.model import addresses
from proofsite.model.details import Case, Event, Scene, Task
from proofsite.model.published import (
    FORMAT,
    Published,
    PublishedFinding,
    PublishedGroup,
    PublishedItem,
    PublishedRename,
    PublishedSource,
)
from proofsite.model.report import Finding, Item, Report, Source


def snapshot(project: Project, report: Report, directory_urls: bool = True) -> Published:
    return Published(
        format=FORMAT,
        title=report.title,
        site_url=project.site_url,
        sources=tuple(map(_source, report.sources)),
        items=tuple(_item(item, directory_urls) for item in report.items),
        findings=tuple(map(published_finding, report.findings)),
        renamed=tuple(
            PublishedRename(each.source, each.old, each.to, each.group, each.to_group)
            for each in project.config.renamed
        ),
    )


def _source(source: Source) -> PublishedSource:
    return PublishedSource(
        name=source.name,
        kind=source.kind,
        present=source.presence == "present",
        statuses=source.statuses,
        verdicts=source.tally,
        layers=source.layers,
        groups=tuple(PublishedGroup(group.name, group.page, group.tally) for group in source.groups),
    )


def _item(item: Item, directory_urls: bool) -> PublishedItem:
    detail = item.detail
    passed: tuple[str, ...] = ()
    broken: tuple[str, ...] = ()
    rests_on: tuple[str, ...] = ()
    if isinstance(detail, Event):
        passed = ("live fire",) * (item.rung != "none") + ("inject",) * (detail.inject == "pass")
        broken = ("live fire",) * (item.status == "fail") + ("inject",) * (detail.inject == "failed")
    elif isinstance(detail, Task):
        passed = tuple(gate.key for gate in detail.gates if gate.passed and not gate.failed)
        broken = tuple(gate.key for gate in detail.gates if gate.failed)
        deciding = [gate for gate in detail.gates if gate.failed or not broken]
        rests_on = tuple(sorted({source for gate in deciding for source in gate.sources}))
    return PublishedItem(
        source=item.source,
        group=item.group,
        id=item.id,
        title=item.title,
        status=item.status,
        verdict=item.verdict,
        reason=item.reason,
        url=addresses.url_of(item.page, directory_urls),
        rung=item.rung,
        layers=detail.layers if isinstance(detail, Scene) else (),
        passed=passed,
        broken=broken,
        rests_on=rests_on,
        stands_for=detail.stands_for if isinstance(detail, Case) else "",
        fields=item.values,
    )


def published_finding(finding: Finding) -> PublishedFinding:
    return PublishedFinding(
        rule=finding.rule,
        severity=finding.severity,
        source=finding.source,
        group=finding.group,
        id=finding.id,
        file=finding.place.file,
        line=finding.place.line,
        message=finding.message,
        waived=finding.waived,
        subject=finding.subject,
        excess=finding.excess,
        waiver_reason=finding.waiver.reason if finding.waiver else "",
        waiver_until=finding.waiver.until if finding.waiver else None,
    )
