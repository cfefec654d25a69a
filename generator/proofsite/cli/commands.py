"""The commands. Each imports only the stages that it needs, so that `check` never pays for MkDocs."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from proofsite.cli.console import ProgressBar, emit, say
from proofsite.config.project import Project, load_project
from proofsite.model.problems import Place, choose_from, quoted, refusal
from proofsite.model.wording import plural

if TYPE_CHECKING:
    from proofsite.model.published import Published

_EARLIER = "a site folder, a report.json, a git ref of the pages branch, or a URL"


@dataclass(frozen=True)
class _Location:
    config: Path | None

    @property
    def root(self) -> Path:
        return self.config.parent if self.config else Path.cwd()

    def load(self) -> Project:
        return load_project(self.root, self.config)

    def earlier(self, where: str | None) -> "Published | None":
        from proofsite.history.loading import load_published

        return None if where is None else load_published(where, self.root)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="proofsite", prog_name="proofsite", message="%(prog)s %(version)s")
def proofsite() -> None:
    """Turn ledgers, plans, validations and test results into a site that shows claims beside proof.

    \b
    Examples:
      proofsite init results.csv    draft a config for your data
      proofsite serve               preview the site
      proofsite check               in CI: exit 1 if docs drifted or a rule fails

    Exit 0 is fine, 1 means that check found something, and 2 is bad input or usage.
    """


def _command(*examples: str) -> Callable[[Callable[..., Any]], click.Command]:
    """A command whose first argument says where the project is."""

    def declare(function: Callable[..., Any]) -> click.Command:
        option = click.option(
            "-f",
            "--config",
            "location",
            type=click.Path(exists=True, dir_okay=False, path_type=Path, resolve_path=True),
            callback=lambda _context, _option, path: _Location(path),
            help="The proofsite.yml to use, if it is not in this folder.",
        )
        epilog = "\b\nExamples:\n" + "\n".join(f"  proofsite {example}" for example in examples)
        return proofsite.command(epilog=epilog)(option(function))

    return declare


def _day(_context: click.Context, _option: click.Parameter, value: datetime | None) -> date:
    return value.date() if value else date.today()


_today = click.option("--today", type=click.DateTime(["%Y-%m-%d"]), callback=_day, help="The date that rules go by.")


def _format(*names: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    return click.option("--format", "form", type=click.Choice(names), default=names[0], show_default=True)


@_command(
    "init", "init results.csv", "init --ci github --git-url https://git.example.com/proofsite.git --commit 0a1b2c3"
)
@click.argument("paths", nargs=-1)
@click.option("--ci", type=click.Choice(["github", "gitlab"]), help="Also write a workflow for this service.")
@click.option("--git-url", default="", help="Where the workflow installs proofsite from.")
@click.option("--commit", default="", help="The commit of proofsite that the workflow installs.")
def init(location: _Location, paths: tuple[str, ...], ci: str | None, git_url: str, commit: str) -> None:
    """Look at the data, and write a config, mkdocs.yml and a home page. Overwrites nothing."""
    from proofsite.starter.project_files import start_project

    start_project(location.load(), paths, ci, (git_url, commit), say)


@_command("generate")
def generate(location: _Location) -> None:
    """Write the report's Markdown, and refresh the live regions of hand-written docs."""
    from proofsite.docs_sync.sync import apply, plan_sync
    from proofsite.files.safe_writes import exclusively
    from proofsite.pipeline import read_inputs

    project = location.load()
    with exclusively(project.docs_dir):
        plan = plan_sync(read_inputs(project, with_run=False), progress=ProgressBar("Rendering"))
        apply(plan, ProgressBar("Writing"))
    for warning in plan.warnings:
        say(f"warning: {warning}")
    removed = sum(drift.state == "left over" for drift in plan.pages)
    written = plural(len(plan.pages) - removed, "page")
    say(f"Wrote {written}, removed {removed:,}, and refreshed {plural(len(plan.regions), 'region')}.")


@_command("build", "build --previous origin/proofsite-pages", "build --offline --site-dir artifact")
@click.option("--previous", metavar="X", help=f"Carry on the history of X: {_EARLIER}.")
@click.option("--offline", is_flag=True, help="Build a site that can be opened from disk.")
@click.option("--strict", is_flag=True, help="Stop at any warning from MkDocs, such as a broken link.")
@click.option("-d", "--site-dir", type=click.Path(path_type=Path), help="Where the site goes.  [default: site]")
@_today
def build(
    location: _Location, previous: str | None, offline: bool, strict: bool, site_dir: Path | None, today: date
) -> None:
    """Build the site. A red report still builds."""
    from proofsite.site.building import replace_site
    from proofsite.site.content import Request

    started, project = time.monotonic(), location.load()
    folder = Path(os.path.abspath(site_dir)) if site_dir else project.site_dir
    request = Request(project, location.earlier(previous), today, ProgressBar("Building"), offline)
    replace_site(request, folder, strict=strict or None)
    way = f"Open {project.name_of(folder / 'index.html')}." if offline else "`proofsite serve` previews it."
    say(f"Built {project.name_of(folder)}/ in {time.monotonic() - started:.1f} s. {way}")


@_command("serve", "serve --port 8080")
@click.option("-p", "--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
def serve(location: _Location, port: int) -> None:
    """Preview the site on this machine, and rebuild it when data, config, docs or templates change."""
    from proofsite.site import serving

    serving.serve(location.load, port, say)


@_command("check", "check --only sync", "check --against origin/proofsite-pages --only-new --format github")
@click.option("--only", type=click.Choice(["sync", "rules"]), help="Check only this part.")
@click.option("--strict", is_flag=True, help="Make warnings fail too.")
@click.option("--against", metavar="X", help=f"Also fail if proof is weaker than in X: {_EARLIER}.")
@click.option("--only-new", is_flag=True, help="Fail on new findings, warnings too, and not on those that X had.")
@click.option("--all", "everything", is_flag=True, help="List every finding and page, not just the first few.")
@_format("text", "json", "github", "junit", "markdown")
@_today
def check(
    location: _Location,
    only: str | None,
    strict: bool,
    against: str | None,
    only_new: bool,
    everything: bool,
    form: str,
    today: date,
) -> bool:
    """Check that the docs match the data, and that no rule fails. Writes nothing."""
    from proofsite.cli.check import Gate, run_check
    from proofsite.reporters.check_terminal import as_text

    if only_new and against is None:
        raise click.UsageError("--only-new needs --against, to know what is old.")
    if against is not None and only == "sync":
        raise click.UsageError("--against is about rules, which --only sync leaves out.")
    result = run_check(location.load(), Gate(today, only, strict, location.earlier(against), only_new), say)
    if form == "text":
        emit(as_text(result, everything))
    else:
        from proofsite.reporters.check_formats import FORMATS

        emit(FORMATS[form](result))
    return result.passed


@_command("export > report.json", "export --format csv > report.csv")
@_format("json", "csv")
@_today
def export(location: _Location, form: str, today: date) -> None:
    """Print the report."""
    from proofsite.pipeline import full_report, read_inputs
    from proofsite.reporters.check_formats import json_text
    from proofsite.reporters.spreadsheet import to_csv

    published = full_report(read_inputs(location.load()), today).published
    emit(json_text(published) if form == "json" else to_csv(published))


@_command("show 14.R4", "show timeout --group payments")
@click.argument("name", metavar="ID")
@click.option("--source", default="", help="Look only in this source.")
@click.option("--group", default="", help="Look only in this group.")
@_today
def show(location: _Location, name: str, source: str, group: str, today: date) -> None:
    """Print one id's verdict, reason, evidence and address."""
    from proofsite.pipeline import current_report, read_inputs
    from proofsite.reporters.show import describe

    project = location.load()
    report = current_report(read_inputs(project), today)
    item = report.find(Place("show"), name, source, group)
    if item is None:
        homes = [f"{each.source}/{each.group}" for each in report.by_id.get(name, ())]
        remedy = f"it stands in {', '.join(homes)}" if homes else choose_from(name, report.by_id)
        raise refusal("show", f"there is no id {quoted(name)}{' there' * bool(source or group)}", remedy)
    emit(describe(report, item, project.site_url))


@_command("diff origin/proofsite-pages", "diff old.json new.json --format json")
@click.argument("old")
@click.argument("new", required=False)
@click.option("--site-url", default="", help="Where OLD is published, for links.  [default: its site_url]")
@_format("markdown", "json")
def diff(location: _Location, old: str, new: str | None, site_url: str, form: str) -> None:
    """Print what changed from OLD to NEW, or to the project's data now.

    Each is a site folder, a report.json, a git ref of the pages branch, or a URL.
    """
    from proofsite.history.comparison import Comparison
    from proofsite.history.loading import is_url, load_published
    from proofsite.pipeline import full_report, read_inputs
    from proofsite.reporters.diff import as_json, as_markdown

    before = load_published(old, location.root)
    after = location.earlier(new) or full_report(read_inputs(location.load()), date.today(), before).published
    served_at = old.removesuffix("report/report.json") if is_url(old) and not {"?", "@"} & set(old) else ""
    url = site_url or before.site_url or after.site_url or ("" if served_at.endswith(".json") else served_at)
    emit((as_json if form == "json" else as_markdown)(Comparison(before, after), url))


@_command("publish", "publish --remote upstream --branch reports")
@click.option("--remote", default="origin", show_default=True)
@click.option("--branch", default="proofsite-pages", show_default=True)
def publish(location: _Location, remote: str, branch: str) -> None:
    """Build on top of the last published site, and push to the pages branch."""
    from proofsite.files.git import Git
    from proofsite.publish import publishing
    from proofsite.publish.pages_branch import PagesBranch

    publishing.publish(location.load, PagesBranch(Git(location.root), remote, branch), ProgressBar("Building"), say)


@_command("audience")
def audience(location: _Location) -> None:
    """Print who the report is for: internal or public. The workflows ask this before they publish."""
    emit(f"{location.load().config.audience}\n")


@proofsite.command(epilog="\b\nExamples:\n  proofsite schema > proofsite.schema.json")
def schema() -> None:
    """Print the JSON Schema of proofsite.yml, for editors."""
    from proofsite.config.schema import json_schema
    from proofsite.reporters.check_formats import json_text

    emit(json_text(json_schema()))
