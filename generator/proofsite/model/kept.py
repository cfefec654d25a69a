"""The results that report.json keeps, so that a later run can carry them. Later releases must read these types too.

Items and results are written as arrays, since a suite may have very many. So a new field goes last, with a default.
"""

from datetime import date
from typing import Annotated

from msgspec import Meta, Struct

from proofsite.model.facts import Vocabulary
from proofsite.model.lapses import Change
from proofsite.model.runs import Break, Commit, Time
from proofsite.model.verdicts import Verdict

KeptPlace = tuple[str, int | None, str]  # file, line, record


class KeptRun(Struct, frozen=True, omit_defaults=True):
    """Where some kept results came from."""

    files: tuple[str, ...]
    commit: Commit = ""
    time: Time | None = None
    environment: str = ""
    ci_url: str = ""
    breaks: tuple[Break, ...] = ()
    is_left_over: bool = False
    # It is not of the run that the report is of.
    was_carried: bool = False


class KeptResult(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A result, without its hidden fields."""

    # Its place among the runs of its source.
    run: Annotated[int, Meta(ge=0)]
    check: str
    word: str
    outcome: Verdict
    place: KeptPlace
    known: dict[str, str] = {}
    seconds: float | None = None
    day: date | None = None
    flags: tuple[str, ...] = ()
    fields: dict[str, str] = {}
    under: str = ""


class KeptItem(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """One row of a source, without its hidden fields."""

    group: str
    id: str
    status: str
    place: KeptPlace
    results: tuple[KeptResult, ...]
    known: dict[str, str] = {}
    outline: tuple[str, ...] = ()
    other_files: tuple[str, ...] = ()
    fields: dict[str, str] = {}
    flags: tuple[str, ...] = ()
    # Only where fields were hidden: what they decided. That is its verdict, and the keys of the links that name it.
    verdict: Verdict | None = None
    link_keys: tuple[str, ...] = ()


class KeptClaim(Struct, frozen=True, omit_defaults=True):
    """What the passes of one environment vouched for, for one claim that rests on them."""

    source: str
    group: str
    id: str
    claim_hash: str
    covers_hash: str
    # For each of its links, a key of its source's `test_files`.
    tests: tuple[str, ...] = ()
    # The hash of each part of the claim, unless one is hidden.
    parts: dict[str, str] = {}
    environment: str = ""
    # What had changed between the run and the report, so that its passes had lapsed from the start.
    outdated: tuple[Change, ...] = ()


class KeptSource(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The last results of one source."""

    name: str
    kind: str
    runs: tuple[KeptRun, ...]
    items: tuple[KeptItem, ...]
    claims: tuple[KeptClaim, ...] = ()
    # Sets of tests' files, which many claims may share: the hash of each file, by the digest of its path.
    test_files: dict[str, dict[str, str]] = {}
    vocabulary: Vocabulary = Vocabulary()
    fields: dict[str, str] = {}
    ids_span_groups: bool = False


class Kept(Struct, frozen=True, omit_defaults=True):
    """The results of every source that a later run may lack."""

    sources: tuple[KeptSource, ...]
    # Those of the runs that left no file.
    breaks: tuple[Break, ...] = ()
    # A hash of the config's `hide_fields`, which late results must have obeyed too.
    hiding: str = ""
    # Results that came after newer ones. Only a rollback or an older release reads them, from the branch's history.
    outdated: tuple[KeptSource, ...] = ()
