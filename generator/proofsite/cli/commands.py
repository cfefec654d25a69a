"""The commands. Each imports only the outputs that it needs, so that `check` never pays for MkDocs."""

import os
import time
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

import click

from proofsite.cli import options
from proofsite.cli.console import emit, progress_bar, say
from proofsite.cli.options import Location
from proofsite.history.loading import is_in_git
from proofsite.history.recording import this_run
from proofsite.model import addresses
from proofsite.model.wording import plural, visible
from proofsite.pipeline import FullReport, committed_report, full_report, read_inputs, report_alone
from proofsite.reporters.json_output import json_text


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="proofsite", prog_name="proofsite", message="%(prog)s %(version)s")
def proofsite() -> None:
    """Turn requirements, plans, ledgers and test results into a site that shows claims beside proof.

    \b
    Examples:
      proofsite init results.csv    draft a config for your data
      proofsite run -- pytest …     run your tests, and note how they ended
      proofsite record              keep a rig's passes until the code changes
      proofsite serve               preview the site
      proofsite check               in CI: exit 1 if docs drifted or a rule fails

    Exit 0 is fine, 1 means that check found something or record refused something, and 2 is bad input or usage.
    """


def _examples(*examples: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  proofsite {example}" for example in examples)


def _command(*examples: str) -> Callable[[Callable[..., Any]], click.Command]:
    """Declare a command whose first argument says where the project is."""

    def declare(function: Callable[..., Any]) -> click.Command:
        return proofsite.command(epilog=_examples(*examples))(options.config(function))

    return declare


def _report_as_built(location: Location, previous: str | None, today: date, is_stored: bool = False) -> FullReport:
    """Return the report that `build` would publish with the same options. It has a history only with `previous`."""
    project = location.load()
    earlier = location.earlier(previous)
    run = this_run(project.root) if earlier else None
    return full_report(read_inputs(project), today, earlier, run, is_stored=is_stored)


def _as_one_file(location: Location, previous: str | None, release: str, today: date) -> str:
    """Return the file of a release or, with none named, the one that `publish --release` would freeze now."""
    from proofsite.files.git import Git
    from proofsite.history.release_lookup import frozen_report
    from proofsite.pages.one_file.document import one_file

    if release:
        return frozen_report(release, Git(location.root)).decode()
    project = location.load()
    full = report_alone(read_inputs(project), today, location.earlier(previous), this_run(project.root))
    return one_file(project, full.report, full.run, today)


@_command("init", "init results.csv", "init --ci github --git-url https://git.example.com/proofsite.git --commit HASH")
@click.argument("paths", nargs=-1)
@click.option("--ci", type=click.Choice(["github", "gitlab"]), help="Also write a workflow for this service.")
@click.option("--git-url", default="", help="Where the workflow installs proofsite from.")
@click.option("--commit", default="", help="The commit of proofsite that the workflow installs.")
def init(location: Location, paths: tuple[str, ...], ci: str | None, git_url: str, commit: str) -> None:
    """Find the data, and write a config, mkdocs.yml and a home page. Overwrites nothing."""
    from proofsite.starter.project_files import start_project
    from proofsite.starter.workflows import Workflow

    workflow = Workflow(ci, git_url, commit) if ci else None
    start_project(location.load(), paths, workflow, date.today(), say)


@proofsite.command(
    epilog=_examples("run -- pytest --junitxml=site_data/junit.xml", "run --name shard-2 -- make test SHARD=2"),
    context_settings={"allow_interspersed_args": False},
)
@options.config
@click.argument("command", nargs=-1, required=True, type=click.UNPROCESSED)
@click.option("--env", "environment", default="", help="The platform or rig that the command runs on.")
@click.option("--name", default="", help="Tells this command from others, such as the other shards of a suite.")
def run(location: Location, command: tuple[str, ...], environment: str, name: str) -> None:
    """Run your tests, and note how they ended, so that a run that broke proves nothing. Exits with their code."""
    from proofsite.running.receipt_writing import run_with_receipt

    raise click.exceptions.Exit(run_with_receipt(location.load(), command, environment, name, say))


@_command("record", "record 1.F2 1.R1", "record 5.F1 --by 'A. Tester' --note 'Ran 5 h on battery.'")
@click.argument("names", metavar="[ID]...", nargs=-1)
@click.option("--by", default=None, metavar="NAME", help="Record a sign-off by this person, and not this run.")
@click.option("--note", default="", metavar="TEXT", help="What was checked, and what was seen.")
@click.option("--fail", is_flag=True, help="The sign-off is of a check that failed.")
@click.option("--source", default="", help="Look only in this source.")
@click.option("--group", default="", help="Look only in this group.")
def record(
    location: Location, names: tuple[str, ...], by: str | None, note: str, fail: bool, source: str, group: str
) -> bool:
    """Keep this run's passes and failures, or a sign-off, in proof/. A pass counts until what it covers changes."""
    from proofsite.cli.record import run_record
    from proofsite.proof.recording import SignOff

    sign_off = None
    if by is not None or note or fail:
        sign_off = SignOff(visible((by or "").strip()), visible(" ".join(note.split())), fail)
        if not (names and sign_off.by and sign_off.note):
            raise click.UsageError("A sign-off needs an ID, --by NAME and --note TEXT.")
    return run_record(location.load(), names, source, group, sign_off)


@_command("generate")
def generate(location: Location) -> None:
    """Write the report's Markdown, and refresh the live regions of hand-written docs."""
    from proofsite.docs_sync.sync import apply, find_edits
    from proofsite.files.safe_writes import exclusively
    from proofsite.pages.renderer import Renderer

    project = location.load()
    with exclusively(project.docs_dir):
        inputs = read_inputs(project, with_run=False)
        renderer = Renderer(project, committed_report(inputs))
        edits = find_edits(renderer, inputs.documents, progress=progress_bar("Rendering"))
        apply(edits, progress_bar("Writing"))
    for warning in edits.warnings:
        say(f"warning: {warning}")
    removed = sum(drift.state == "left over" for drift in edits.pages)
    written = plural(len(edits.pages) - removed, "page")
    say(f"Wrote {written}, removed {removed:,}, and refreshed {plural(len(edits.regions), 'region')}.")


@_command("build", "build --previous origin/proofsite-pages", "build --offline --site-dir artifact")
@options.previous
@click.option("--offline", is_flag=True, help="Build a site that can be opened from disk.")
@click.option("--strict", is_flag=True, help="Stop at any warning from MkDocs, such as a broken link.")
@click.option("-d", "--site-dir", type=click.Path(path_type=Path), help="Where the site goes.  [default: site]")
@options.today
def build(
    location: Location, previous: str | None, offline: bool, strict: bool, site_dir: Path | None, today: date
) -> None:
    """Build the site. A red report still builds."""
    from proofsite.site.building import replace_site
    from proofsite.site.content import Request

    started = time.monotonic()
    project = location.load()
    folder = Path(os.path.abspath(site_dir)) if site_dir else project.site_dir
    is_copy = previous is not None and is_in_git(previous)
    request = Request(project, location.earlier(previous), today, progress_bar("Building"), offline, is_copy=is_copy)
    replace_site(request, folder, strict=strict or None)
    way = "`proofsite serve` previews it."
    if offline:
        short_link = project.name_of(folder / addresses.file_of(addresses.GO))
        way = f"Open {project.name_of(folder / 'index.html')}, or {short_link}#ID for one id."
    say(f"Built {project.name_of(folder)}/ in {time.monotonic() - started:.1f} s. {way}")


@_command("serve", "serve --port 8080")
@click.option("-p", "--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
def serve(location: Location, port: int) -> None:
    """Preview the site on this machine, and rebuild it when data, config, docs or templates change."""
    from proofsite.site import serving

    serving.serve(location.load, port, say)


@_command("check", "check --only sync", "check --against origin/proofsite-pages --only-new --format github")
@click.option("--only", type=click.Choice(["sync", "rules"]), help="Check only this part.")
@click.option("--strict", is_flag=True, help="Make warnings fail too.")
@click.option("--against", metavar="X", help=f"Also fail if proof is weaker than in X: {options.EARLIER_REPORT}.")
@click.option("--only-new", is_flag=True, help="Fail on new findings, warnings too, and not on those that X had.")
@click.option("--all", "everything", is_flag=True, help="List every finding and page, not just the first few.")
@options.output_format("text", "json", "github", "junit", "markdown")
@options.today
def check(
    location: Location,
    only: str | None,
    strict: bool,
    against: str | None,
    only_new: bool,
    everything: bool,
    form: str,
    today: date,
) -> bool:
    """Check that the docs match the data, and that no rule fails. Writes nothing."""
    from proofsite.cli.check import CheckOptions, run_check
    from proofsite.reporters.check_terminal import as_text

    if only_new and against is None:
        raise click.UsageError("--only-new needs --against, to know what is old.")
    if against is not None and only == "sync":
        raise click.UsageError("--against is about rules, which --only sync leaves out.")
    result = run_check(location.load(), CheckOptions(today, only, strict, location.earlier(against), only_new))
    if form == "text":
        emit(as_text(result, everything))
    else:
        from proofsite.reporters.check_formats import WRITERS

        emit(WRITERS[form](result))
    return result.passed


@_command("export > report.json", "export --format trace > trace.csv", "export --format html > report.html")
@options.previous
@options.output_format("json", "csv", "trace", "html")
@click.option(
    "--release", default="", metavar="NAME", help="With --format html: print the file of this frozen release."
)
@options.today
def export(location: Location, previous: str | None, form: str, release: str, today: date) -> None:
    """Print the report: as JSON, as CSV with a row for each item or for the trace matrix, or as one HTML file."""
    from proofsite.reporters.spreadsheet import to_csv
    from proofsite.reporters.trace_table import to_trace_csv

    if release and form != "html":
        raise click.UsageError("--release needs --format html.")
    if form == "html":
        emit(_as_one_file(location, previous, release, today))
        return
    full = _report_as_built(location, previous, today, is_stored=form == "json")
    if form == "json":
        emit(json_text(full.published))
    elif form == "csv":
        emit(to_csv(full.published))
    else:
        emit(to_trace_csv(full.report))


@_command("show 14.R4", "show timeout --group payments", "show 14.R4 --previous origin/proofsite-pages")
@click.argument("name", metavar="ID")
@click.option("--source", default="", help="Look only in this source.")
@click.option("--group", default="", help="Look only in this group.")
@options.previous
@options.today
def show(location: Location, name: str, source: str, group: str, previous: str | None, today: date) -> None:
    """Print one id's verdict, reason, evidence and address."""
    from proofsite.reporters.show import describe, find_item

    full = _report_as_built(location, previous, today)
    emit(describe(full.report, find_item(full.report, name, source, group), full.published.site_url))


@_command("diff origin/proofsite-pages", "diff old.json new.json --format json")
@click.argument("old")
@click.argument("new", required=False)
@click.option("--site-url", default="", help="Where OLD is published, for links.  [default: its site_url]")
@options.output_format("markdown", "json")
def diff(location: Location, old: str, new: str | None, site_url: str, form: str) -> None:
    """Print what changed from OLD to NEW, or to the project's data now.

    Each is a site folder, a report.json, a git ref of the pages branch, release:NAME, or a URL.
    """
    from proofsite.history.comparison import Comparison
    from proofsite.history.loading import load_published, site_at
    from proofsite.history.moving import moved
    from proofsite.model.web_addresses import refuse_malformed, site_root
    from proofsite.reporters.diff import as_json, as_markdown

    if site_url:
        refuse_malformed(site_url, "--site-url", "this address")
    before = load_published(old, location.root)
    after = location.earlier(new)
    if after is None:
        after = full_report(read_inputs(location.load()), date.today(), before, is_stored=False).published
    url = site_root(site_url) or before.site_url or after.site_url or site_at(old)
    write = as_json if form == "json" else as_markdown
    emit(write(Comparison(moved(before, after.moves), after), url))


@_command("publish", "publish --release 1.0", "publish --remote upstream --branch reports --from develop")
@click.option("--remote", default="origin", show_default=True)
@click.option("--branch", default="proofsite-pages", show_default=True, help="The branch that holds the site.")
@click.option("--from", "source", default="", metavar="BRANCH", help="The branch that the site follows from now on.")
@click.option("--release", metavar="NAME", help="Also freeze this report under releases/NAME/.")
@click.option("--start-over", is_flag=True, help="Begin a new history where the pages branch was deleted.")
@click.option("--take-over", is_flag=True, help="Go on with a site that another folder or repository published.")
def publish(
    location: Location, remote: str, branch: str, source: str, release: str | None, start_over: bool, take_over: bool
) -> None:
    """Build on top of the last published site, and push to the pages branch."""
    from proofsite.files.git import Git
    from proofsite.publish.pages_branch import PagesBranch
    from proofsite.publish.publishing import Publisher, PublishOptions

    pages_branch = PagesBranch(Git(location.root), remote, branch)
    asked = PublishOptions(location.config, source, release, start_over, take_over)
    Publisher(location.load, pages_branch, asked, progress_bar("Building"), say).publish()


@_command("audience")
def audience(location: Location) -> None:
    """Print who the report is for: internal or public. The workflows ask this before they publish."""
    emit(f"{location.load().config.audience}\n")


@proofsite.command(epilog=_examples("schema > proofsite.schema.json"))
def schema() -> None:
    """Print the JSON Schema of proofsite.yml, for editors."""
    from proofsite.config.json_schema import json_schema
    from proofsite.formats.catalog import source_types

    emit(json_text(json_schema(source_types())))
