"""Freezing a report as a release, and the page that lists a site's releases."""

import gzip
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import msgspec
from msgspec.structs import replace

from proofsite.config.project import Project
from proofsite.files.safe_writes import write_file
from proofsite.model import addresses
from proofsite.model.branch_files import RELEASE_FILE, Origin, Release, release_file
from proofsite.model.problems import quoted, refusal
from proofsite.model.published import Published, PublishedRun
from proofsite.model.report import Report
from proofsite.model.wording import listed
from proofsite.pages.one_file.document import one_file
from proofsite.pages.release_pages import download_page, release_list
from proofsite.pipeline import FullReport, read_inputs, report_alone
from proofsite.publish.pages_branch import Head, PagesBranch
from proofsite.publish.rewinding import Rewinding
from proofsite.publish.sizes import split_if_large


@dataclass(frozen=True)
class Frozen:
    """A new release, whose files lie in a folder under the paths that they will have on the branch."""

    release: Release
    folder: Path


def freeze(
    name: str, project: Project, run: PublishedRun, pages: PagesBranch, head: Head, folder: Path, is_newest: bool
) -> Frozen | None:
    """Write a release into a folder. Return None if a job repeats the one that froze it, and refuse any other."""
    today, previous = date.today(), Rewinding(project, run.commit, pages, head).report(keeps_failures=is_newest)
    full = report_alone(read_inputs(project), today, previous, run)
    run = full.run
    for release in head.releases:
        if release.name.casefold() == name.casefold():
            _refuse_to_overwrite(release, name, full, pages, head)
            return None
    _refuse_other_commits(full.report, run)
    if head.origin and not is_newest:
        _refuse_to_unhide(project, head.origin)
    release = _summary(name, run, full)
    write_file(folder / release_file(name, RELEASE_FILE), msgspec.json.encode(release))
    write_file(folder / release_file(name, "report.json"), msgspec.json.encode(full.published))
    split_if_large(folder / release_file(name, "report.json"))
    document = one_file(project, full.report, run, today, name).encode()
    if len(document) > addresses.LARGEST_FILE:
        write_file(folder / release_file(name, "index.html.gz"), gzip.compress(document, mtime=0))
        document = download_page(project, release, len(document)).encode()
    write_file(folder / release_file(name, "index.html"), document)
    return Frozen(release, folder)


def newest_first(head: Head, frozen: Frozen | None) -> tuple[Release, ...]:
    """Return the releases of a branch, with the one that is about to join them."""
    known = sorted(head.releases, key=lambda release: (release.run.time, addresses.natural_order(release.name)))
    if frozen:
        known.append(frozen.release)
    return tuple(reversed(known))


def write_list(site: Path, project: Project, releases: Sequence[Release]) -> None:
    """Write the list of releases. It stands alone, so that a release of any commit can join it with no new build."""
    write_file(site / addresses.RELEASE_LIST, release_list(project, releases).encode())


def _refuse_other_commits(report: Report, run: PublishedRun) -> None:
    """Refuse results that were left lying by the run of another commit. A release cannot be corrected."""
    for source in report.sources:
        for made in source.runs:
            if made.commit not in ("", run.commit) and not made.is_earlier:
                problem = f"these results are of commit {made.commit[:12]}, and the release is of {run.commit[:12]}"
                raise refusal(next(iter(made.files), source.name), problem, "run the tests at this commit first")


def _refuse_to_unhide(project: Project, origin: Origin) -> None:
    if shown := [quoted(field) for field in origin.hides if not project.hides(field)]:
        problem = f"the site hides {listed(shown)}, which the release of this commit would publish"
        raise refusal(project.config_file, problem, "add that to `hide_fields` on a branch from here, and freeze that")


def _summary(name: str, run: PublishedRun, full: FullReport) -> Release:
    sources = full.published.sources
    return Release(
        name=name,
        run=replace(run, counts={source.name: source.verdicts for source in sources if source.has_results}),
        broken_run=bool(full.report.breaks),
        carried=tuple(source.name for source in sources if source.carried),
        absent=tuple(source.name for source in sources if not source.has_results),
    )


def _refuse_to_overwrite(release: Release, name: str, full: FullReport, pages: PagesBranch, head: Head) -> None:
    run, then = full.run, release.run
    problem = f"the release {quoted(release.name)} was frozen on {then.time:%Y-%m-%d}, at commit {then.commit[:12]}"
    if (name, run.commit) == (release.name, then.commit):
        frozen = pages.report_at(head.commit or "", release_file(name, "report.json"))
        if run.modified == then.modified and _verdicts(frozen) == _verdicts(full.published):
            return
        problem += ", with other results"
    raise refusal(pages.label, problem, "a release is never overwritten, so choose another name")


def _verdicts(report: Published) -> dict[tuple[str, str, str], str]:
    return {item.identity: item.verdict for item in report.items}
