"""The options that several commands share."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Any

import click

from proofsite.config.project import Project
from proofsite.history.loading import load_published
from proofsite.model.published import Published
from proofsite.pipeline import open_project

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

EARLIER_REPORT = "a site folder, a report.json, a git ref of the pages branch, release:NAME, or a URL"


@dataclass(frozen=True)
class Location:
    """Where a command looks for its project: at the config that it was given, or else in the current folder."""

    config: Path | None

    @property
    def root(self) -> Path:
        """The project's folder."""
        return self.config.parent if self.config else Path.cwd()

    def load(self) -> Project:
        """Read the project's config."""
        return open_project(self.root, self.config)

    def earlier(self, where: str | None) -> Published | None:
        """Read the earlier report that an option names, if it was given."""
        if where is None:
            return None
        return load_published(where, self.root)


def _location(context: click.Context, option: click.Parameter, path: Path | None) -> Location:
    return Location(path)


def _day(context: click.Context, option: click.Parameter, value: datetime | None) -> date:
    return value.date() if value else date.today()


def output_format(*names: str) -> Decorator:
    """Return the option `--format`, whose default is the first name."""
    return click.option("--format", "form", type=click.Choice(names), default=names[0], show_default=True)


config: Decorator = click.option(
    "-f",
    "--config",
    "location",
    type=click.Path(exists=True, dir_okay=False, path_type=Path, resolve_path=True),
    callback=_location,
    help="The proofsite.yml to use, if it is not in this folder.",
)
today: Decorator = click.option(
    "--today", type=click.DateTime(["%Y-%m-%d"]), callback=_day, help="The date that rules go by."
)
previous: Decorator = click.option("--previous", metavar="X", help=f"Go on from the report X: {EARLIER_REPORT}.")
