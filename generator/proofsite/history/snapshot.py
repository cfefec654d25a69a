"""A Report in the form that is published."""

from collections.abc import Iterable, Sequence

import msgspec
from msgspec.structs import replace

from proofsite.config.project import Project
from proofsite.history.records import shared_failure
from proofsite.kinds.catalog import kind_named
from proofsite.kinds.claims.records import earlier_origins
from proofsite.kinds.kind import Kind
from proofsite.model import addresses
from proofsite.model.claims import Claim, name_of_test
from proofsite.model.digests import digest
from proofsite.model.facts import SIGN_OFF, Child, Link, Recorded, Result
from proofsite.model.findings import Finding
from proofsite.model.lapses import what_changed
from proofsite.model.published import (
    FORMAT,
    Published,
    PublishedFinding,
    PublishedGroup,
    PublishedItem,
    PublishedRecord,
    PublishedRename,
    PublishedSource,
)
from proofsite.model.report import JudgedItem, Report, Source, tallies_by_environment
from proofsite.model.verdicts import Verdict

# By `SOURCE/ID`, and written the same way.
_FormerIds = dict[str, list[str]]


def snapshot(project: Project, report: Report, directory_urls: bool = True) -> Published:
    """Return a report as report.json has it, with no history."""
    items = []
    former_ids = _former_ids(project, report)
    for source in report.sources:
        kind = kind_named(source.kind)
        items += [_item(item, kind, directory_urls, former_ids) for item in source.items]
    return Published(
        format=FORMAT,
        title=report.title,
        site_url=project.site_url,
        sources=tuple(_source(source, project) for source in report.sources),
        items=tuple(items),
        findings=tuple(map(published_finding, report.findings)),
        renamed=published_renames(project),
        moves=report.moves,
        gates=_gates(report),
    )


def published_renames(project: Project) -> tuple[PublishedRename, ...]:
    """Return the renames of ids as report.json has them."""
    renames = project.config.renamed_ids.values()
    return tuple(PublishedRename(each.source, each.old, each.to, each.group, each.to_group) for each in renames)


def _former_ids(project: Project, report: Report) -> _FormerIds:
    former_ids: _FormerIds = {}
    for (source, old), new in project.config.final_ids.items():
        former_ids.setdefault(f"{source}/{new}", []).append(f"{source}/{old}")
    for move in report.moves:
        if not move.group and move.to in report.by_name:
            for item in report.by_name[move.to].items:
                former_ids.setdefault(f"{move.to}/{item.id}", []).append(f"{move.source}/{item.id}")
    return former_ids


def published_finding(finding: Finding) -> PublishedFinding:
    """Return a finding as report.json has it."""
    waiver = finding.waiver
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
        waiver_reason=waiver.reason if waiver else "",
        waiver_until=waiver.until if waiver else None,
    )


def settings_of(project: Project, source: str) -> str:
    """Return a hash of a source's `path` and `optional`."""
    options = project.config.sources.get(source)
    settings = [options.optional, *sorted(options.path)] if options else []
    return digest(msgspec.json.encode(settings).decode())


def _source(source: Source, project: Project) -> PublishedSource:
    return PublishedSource(
        name=source.name,
        label=project.labels.get(source.name, ""),
        kind=source.kind,
        present=source.presence == "present",
        carried=source.presence == "carried",
        broken_run=source.is_shaken,
        settings=settings_of(project, source.name),
        statuses=source.statuses,
        verdicts=source.tally,
        layers=source.layers,
        groups=tuple(PublishedGroup(group.name, group.page, group.tally) for group in source.groups),
        environments=tallies_by_environment(source, source.items),
    )


def _item(item: JudgedItem, kind: Kind, directory_urls: bool, former_ids: _FormerIds) -> PublishedItem:
    memory = kind.remember(item)
    results = (*item.results, *item.ruling.repeats)
    failures = [result for result in results if result.outcome == "failed"]
    published = PublishedItem(
        source=item.source,
        group=item.group,
        id=item.id,
        title=item.title,
        status=item.status,
        verdict=item.verdict,
        reason=item.reason,
        url=addresses.url_of(item.page, directory_urls),
        rung=item.ruling.rung,
        layers=item.layers,
        environments={each.environment: each.verdict for each in item.standings},
        passed=memory.passed,
        broken=memory.broken,
        stands_for=kind.stands_for(item),
        files=_files_of(results),
        failed_in=_files_of(failures) if failures else (),
        fields=kind.values_of(item, item.layers),
    )
    if kind.claim_of:
        published = _with_claim(published, item, kind.claim_of(item))
    if item.children:
        published = _with_children(published, item.children, former_ids)
    if item.links and (links := item.links_of("verified-by")):
        return _with_shared_failures(_with_links(published, links), item, links)
    return published


def _with_claim(published: PublishedItem, item: JudgedItem, claim: Claim) -> PublishedItem:
    """Return an item with what it claims, and how its proof stands."""
    return replace(
        published,
        basis=item.ruling.basis,
        lapse=what_changed(item.ruling.lapses),
        claim=claim.own_hash,
        records=tuple(_record(record, item) for record in item.records),
    )


def _with_children(item: PublishedItem, children: Sequence[Child], former_ids: _FormerIds) -> PublishedItem:
    """Return a claim with its children. One that no longer fails counts as mended here, and answers for that itself."""
    verdicts = {f"{child.identity[0]}/{child.id}": child.verdict for child in children}
    sound = [name for name, verdict in verdicts.items() if verdict != "failed"]
    sound += [old for name in sound for old in former_ids.get(name, ())]
    return replace(
        item,
        children=tuple(sorted(verdicts)),
        passed=(*item.passed, *sorted(map(digest, sound))),
        broken=(*item.broken, *sorted(digest(name) for name, verdict in verdicts.items() if verdict == "failed")),
    )


def _record(record: Recorded, claim: JudgedItem) -> PublishedRecord:
    assert record.run.time
    passed, failed = set(record.passed), set(map(digest, (*record.failed, *record.mended)))
    if record.check == SIGN_OFF:
        passed, failed = (set(), {SIGN_OFF}) if record.outcome == "failed" else ({SIGN_OFF}, set())
    return PublishedRecord(
        check=record.link_key,
        environment=record.run.environment,
        time=record.run.time,
        by=record.shown("by"),
        passed=" ".join(sorted(passed)),
        failed=" ".join(sorted(failed)),
        skipped=" ".join(sorted(record.skipped - _answered_wholes(record, claim))),
        failed_to_run=bool(record.failed_to_run),
    )


def _answered_wholes(record: Recorded, claim: JudgedItem) -> set[str]:
    """Return a record's skips of whole files that no longer count. They are no tests that its gate could lose."""
    if not record.wholes:
        return set()
    origins = earlier_origins(claim.links_of("verified-by"))
    counted = {key for origin in origins if isinstance(origin, Recorded) for key in origin.skipped}
    return {whole.key for whole in record.wholes} - counted


def _gates(report: Report) -> dict[str, str]:
    """Return the tests that each link has in the results of a run."""
    links = {link.key: link for item in report.claims.values() for link in item.links_of("verified-by")}
    gates = {}
    for key, link in links.items():
        if tests := {digest(name_of_test(group, name)) for _, group, name in link.targets.items}:
            gates[key] = " ".join(sorted(tests))
    return gates


def _files_of(results: Iterable[Result]) -> tuple[str, ...]:
    return tuple(sorted({result.place.file for result in results}))


def _with_links(item: PublishedItem, links: list[Link]) -> PublishedItem:
    """Return an item with which of its links passed and failed, and the sources that decided them."""
    # Records are compared by themselves. A pass on one may be older than a run's failure.
    broken = [link for link in links if link.targets.failed and _has_in_a_run(link, "failed")]
    passed = [link for link in links if _has_in_a_run(link, "verified") and link not in broken]
    # If any link failed, the others decided nothing.
    deciding = broken or links
    sources: set[str] = set()
    for link in deciding:
        sources.update(link.targets.sources)
    return replace(
        item,
        passed=(*item.passed, *[link.record_key for link in passed]),
        broken=(*item.broken, *[link.record_key for link in broken]),
        gate=tuple(link.key for link in links),
        rests_on=tuple(sorted(sources)),
    )


def _with_shared_failures(published: PublishedItem, claim: JudgedItem, links: list[Link]) -> PublishedItem:
    """Return a claim with those of its links that fail by the record of another claim."""
    if claim.verdict != "failed":
        return published
    own = {record.place for record in claim.records}
    shared = []
    for link in links:
        failed = [each for each in link.targets.origins if isinstance(each, Recorded) and each.outcome == "failed"]
        if any(record.place not in own for record in failed):
            shared.append(shared_failure(link.key))
    return replace(published, broken=(*published.broken, *shared))


def _has_in_a_run(link: Link, outcome: Verdict) -> bool:
    return any(result.outcome == outcome and not isinstance(result, Recorded) for result in link.targets.origins)
