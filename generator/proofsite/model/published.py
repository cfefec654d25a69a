"""report.json, format 2. A published site is a team's only memory, so every later release must read these types."""

from datetime import date, datetime
from typing import Annotated

from msgspec import Meta, Struct, field

from proofsite.model import addresses
from proofsite.model.claims import Basis
from proofsite.model.facts import Key
from proofsite.model.findings import Severity
from proofsite.model.kept import Kept
from proofsite.model.moves import Move
from proofsite.model.runs import Time
from proofsite.model.verdicts import Layer, Tally, Verdict

# An older release drops the keys that it does not know when it publishes, so a new field raises this too.
FORMAT = 2

RunIndex = Annotated[int, Meta(ge=0)]


def identity_of(source: str, group: str, id: str) -> Key:
    """Return what an item is known by from one report to the next. A group's letter case may change between them."""
    return source, group.casefold(), id


class PublishedRecord(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One line of a claim's records, so that a failure or a test cannot leave them unseen."""

    # The key of a link, or nothing for a sign-off.
    check: str = ""
    environment: str = ""
    time: Time
    by: str = ""
    # The digests of tests' names, parted by spaces. A sign-off stands here as one test.
    passed: str = ""
    failed: str = ""
    skipped: str = ""
    failed_to_run: bool = False


class PublishedItem(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An item with its verdict."""

    source: str
    group: str
    id: str
    title: str
    status: str
    verdict: Verdict
    reason: str
    url: str
    rung: str = ""
    basis: Basis | None = None
    # For a claim whose proof no longer applies: what changed.
    lapse: str = ""
    # For a claim: a hash of what it says, its records, and the keys of the links to its tests.
    claim: str = ""
    records: tuple[PublishedRecord, ...] = ()
    gate: tuple[str, ...] = ()
    # For a claim: its children that count, each as `SOURCE/ID`.
    children: tuple[str, ...] = ()
    layers: tuple[Layer, ...] = ()
    # What its results in each environment come to.
    environments: dict[str, Verdict] = {}
    # Checks (a gate's key, a child, the inject), so that a failure that vanishes can be told from one that was fixed.
    passed: tuple[str, ...] = ()
    broken: tuple[str, ...] = ()
    # The sources of the test results that its verdict rests on.
    rests_on: tuple[str, ...] = ()
    # For a test result that stands for a whole module or suite: its name.
    stands_for: str = ""
    # The data files that have its results, and those of them in which it failed.
    files: tuple[str, ...] = ()
    failed_in: tuple[str, ...] = ()
    fields: dict[str, str] = {}

    @property
    def identity(self) -> Key:
        """What it is known by across reports."""
        return identity_of(self.source, self.group, self.id)


class PublishedGroup(Struct, frozen=True):
    """A group's address and counts."""

    name: str
    page: str
    verdicts: Tally


class PublishedSource(Struct, frozen=True, kw_only=True):
    """A source's counts and groups."""

    name: str
    # What pages call it, if not its name.
    label: str = ""
    kind: str
    present: bool = True
    # It is not present, and has the results of an earlier run.
    carried: bool = False
    broken_run: bool = False
    # A hash of its `path` and `optional`, which tells a suite that did not run from one that was configured away.
    settings: str = ""
    statuses: dict[str, int] = {}
    verdicts: Tally = Tally()
    layers: dict[str, dict[str, int]] = {}
    groups: tuple[PublishedGroup, ...] = ()
    environments: dict[str, Tally] = {}

    @property
    def has_results(self) -> bool:
        """Whether it has figures to show: this run's, or carried ones."""
        return self.present or self.carried


class PublishedFinding(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A finding, with its waiver."""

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

    @property
    def identity(self) -> Key:
        """The identity of the item that it is about."""
        return identity_of(self.source, self.group, self.id)


class PublishedRename(Struct, frozen=True, omit_defaults=True):
    """An entry of `renamed:` in the config."""

    source: str
    old: str = field(name="from")
    to: str
    group: str = ""
    to_group: str = ""


class PublishedRun(Struct, frozen=True, omit_defaults=True):
    """One build of the site, with the counts of each source at the time."""

    time: datetime
    commit: str = ""
    # Tracked files differed from the commit.
    modified: bool = False
    counts: dict[str, Tally] = {}
    # Its data could not be read, so the site still shows the run before it.
    unreported: bool = False
    # It built the commit of the run before it again, with results that came late from this older commit.
    late_commit: str = ""
    # The counts of each source in each of its environments.
    environments: dict[str, dict[str, Tally]] = {}
    # The first parent of its commit. If that is not the commit of the run before, some between went unreported.
    parent: str = ""
    # The branch was moved back or rewritten, and no longer has the commit of the run before.
    is_rollback: bool = False
    # It read data, records or docs that git lacks, so git alone cannot give its site again.
    read_untracked: bool = False
    # For each source that did not run for it: the commit of its newest carried results.
    carried: dict[str, str] = {}
    # As `counts` and `environments`, for each carried source whose figures changed, as they do with late results.
    late_counts: dict[str, Tally] = {}
    late_environments: dict[str, dict[str, Tally]] = {}


class Mark(Struct, frozen=True, omit_defaults=True):
    """How an item stood. Of its layers and environments, only those that the step changed."""

    verdict: Verdict
    status: str
    rung: str = ""
    layers: dict[str, str] = {}
    environments: dict[str, Verdict] = {}


class Step(Struct, frozen=True, omit_defaults=True):
    """One change to one item. With no `before` it was added, and with no `after` removed."""

    run: RunIndex
    before: Mark | None = None
    after: Mark | None = None
    former_group: str = ""
    former_id: str = ""
    # It is of an id that was merged into one which had failed already, and so says nothing of when that fell.
    is_of_another_id: bool = False


class Away(Struct, frozen=True, omit_defaults=True):
    """When something that the report lacks now was last seen. With no `removed`, its source is only absent."""

    seen: RunIndex
    removed: RunIndex | None = None


class Timeline(Struct, frozen=True, omit_defaults=True):
    """The changes to one item. An item that never changed has none."""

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
        """The identity of its item."""
        return identity_of(self.source, self.group, self.id)

    @property
    def own_steps(self) -> list[Step]:
        """The steps that lead from one to the next, and so tell when its item fell."""
        return [step for step in self.steps if not step.is_of_another_id]


class LostGroup(Struct, frozen=True):
    """A group or, with no name, a source whose page the report lacks now. A renamed one has its new names."""

    source: str
    name: str
    page: str
    verdicts: Tally
    away: Away

    @property
    def page_by_name(self) -> str:
        """The page that its names lead to, which differs from its own once it is renamed."""
        return addresses.group_page(self.source, self.name) if self.name else addresses.source_page(self.source)


class History(Struct, frozen=True):
    """Every run of a site, and what changed in each."""

    runs: Annotated[tuple[PublishedRun, ...], Meta(min_length=1)]
    timelines: tuple[Timeline, ...] = field(name="trails", default=())
    lost_groups: tuple[LostGroup, ...] = ()
    # What was known about absent sources, so that it does not count as new when they return.
    dormant_findings: tuple[PublishedFinding, ...] = ()
    # Every other page that was ever published, so that its address can be kept.
    pages: tuple[str, ...] = ()
    # Runs of commits that were older than the one on the site by the time they came. They changed nothing.
    late_runs: tuple[PublishedRun, ...] = ()
    # The site was published both with and without `use_directory_urls`, so each page has two addresses.
    both_url_styles: bool = False

    @property
    def last_reported(self) -> PublishedRun:
        """The run whose results the site shows."""
        for run in reversed(self.runs):
            if not run.unreported:
                return run
        return self.runs[-1]


class Published(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The whole of report.json."""

    format: int
    title: str = ""
    site_url: str = ""
    sources: tuple[PublishedSource, ...]
    items: tuple[PublishedItem, ...]
    findings: tuple[PublishedFinding, ...]
    renamed: tuple[PublishedRename, ...] = ()
    moves: tuple[Move, ...] = ()
    history: History | None = None
    # The digests of the names of each link's tests, parted by spaces, by the link's key.
    gates: dict[str, str] = {}
    kept: Kept | None = None
