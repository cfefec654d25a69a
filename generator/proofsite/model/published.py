"""report.json, format 1. A published site is a team's only memory, so every later release must read these types."""

from datetime import date, datetime
from typing import Annotated

from msgspec import Meta, Struct, field

from proofsite.model.details import Fields, Key, Layer
from proofsite.model.report import Kind, Severity
from proofsite.model.verdicts import Tally, Verdict

FORMAT = 1

RunIndex = Annotated[int, Meta(ge=0)]


class PublishedItem(Struct, frozen=True, kw_only=True, omit_defaults=True):
    source: str
    group: str
    id: str
    title: str
    status: str
    verdict: Verdict
    reason: str
    url: str
    rung: str = ""
    layers: tuple[Layer, ...] = ()
    # Checks (a gate's key, the inject), so that a failure that vanishes can be told from one that was fixed.
    passed: tuple[str, ...] = ()
    broken: tuple[str, ...] = ()
    # The sources of the test results that its verdict rests on.
    rests_on: tuple[str, ...] = ()
    # For a test result that stands for a whole module or suite: its name.
    stands_for: str = ""
    fields: Fields = {}

    @property
    def identity(self) -> Key:
        return self.source, self.group.casefold(), self.id


class PublishedGroup(Struct, frozen=True):
    name: str
    page: str
    verdicts: Tally


class PublishedSource(Struct, frozen=True, kw_only=True):
    name: str
    kind: Kind
    present: bool = True
    statuses: dict[str, int] = {}
    verdicts: Tally = Tally()
    layers: dict[str, dict[str, int]] = {}
    groups: tuple[PublishedGroup, ...] = ()


class PublishedFinding(Struct, frozen=True, kw_only=True, omit_defaults=True):
    rule: str
    severity: Severity
    source: str
    group: str = ""
    id: str
    file: str
    line: int | None
    message: str
    waived: bool
    subject: str = ""
    excess: int = 0
    waiver_reason: str = ""
    waiver_until: date | None = None


class PublishedRename(Struct, frozen=True, omit_defaults=True):
    source: str
    old: str = field(name="from")
    to: str
    group: str = ""
    to_group: str = ""


class Run(Struct, frozen=True, omit_defaults=True):
    time: datetime
    commit: str = ""
    # Tracked files differed from the commit.
    modified: bool = False
    counts: dict[str, Tally] = {}
    # Its data could not be read, so the site still shows the run before it.
    unreported: bool = False


class Mark(Struct, frozen=True, omit_defaults=True):
    """How an item stood. Of its layers, only those that the step changed."""

    verdict: Verdict
    status: str
    rung: str = ""
    layers: dict[str, str] = {}


class Step(Struct, frozen=True, omit_defaults=True):
    """One change to one item. With no `before` it was added, and with no `after` removed."""

    run: RunIndex
    before: Mark | None = None
    after: Mark | None = None
    former_group: str = ""
    former_id: str = ""


class Away(Struct, frozen=True, omit_defaults=True):
    """When something that the report lacks now was last seen. With no `removed`, its source is only absent."""

    seen: RunIndex
    removed: RunIndex | None = None


class Trail(Struct, frozen=True, omit_defaults=True):
    """The past of one item. An item that never changed has none."""

    source: str
    group: str
    id: str
    steps: tuple[Step, ...] = ()
    former_pages: tuple[str, ...] = ()
    away: Away | None = None
    # While it is away: the item as it last stood, without its title, notes and fields.
    last: PublishedItem | None = None

    @property
    def identity(self) -> Key:
        return self.source, self.group.casefold(), self.id


class LostGroup(Struct, frozen=True):
    """A group that the report lacks now or, with an empty name, a whole source."""

    source: str
    name: str
    page: str
    verdicts: Tally
    away: Away


class History(Struct, frozen=True):
    runs: Annotated[tuple[Run, ...], Meta(min_length=1)]
    trails: tuple[Trail, ...] = ()
    lost_groups: tuple[LostGroup, ...] = ()
    # What was known about absent sources, so that it does not count as new when they return.
    dormant_findings: tuple[PublishedFinding, ...] = ()
    # Every other page that was ever published, so that its address can be kept.
    pages: tuple[str, ...] = ()
    # Runs of commits that were older than the one on the site by the time they came. They changed nothing.
    late_runs: tuple[Run, ...] = ()
    # The site was published both with and without `use_directory_urls`, so each page has two addresses.
    both_url_styles: bool = False


class Published(Struct, frozen=True, kw_only=True, omit_defaults=True):
    format: int
    title: str = ""
    site_url: str = ""
    sources: tuple[PublishedSource, ...]
    items: tuple[PublishedItem, ...]
    findings: tuple[PublishedFinding, ...]
    renamed: tuple[PublishedRename, ...] = ()
    history: History | None = None
