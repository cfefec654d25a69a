"""The keys of a source. Each kind has its own subclass of these, and each format may add a section."""

import re
from collections.abc import Mapping
from typing import ClassVar, NamedTuple, TypeVar

from proofsite.config.sections import Count, EvidenceKinds, Fault, Faults, Section, Texts, Words
from proofsite.config.words import WordMap, folded
from proofsite.files.text import is_encoding
from proofsite.files.tree import name_key
from proofsite.model.environments import IN_PATH
from proofsite.model.problems import choose_from, quoted
from proofsite.model.verdicts import Verdict

OfFormat = TypeVar("OfFormat", bound="FormatOptions")
OfKind = TypeVar("OfKind", bound="SourceOptions")

# The one attribute of a source's options that is not a key in the config.
FORMAT_OPTIONS = "format_options"


class FormatOptions(Section, frozen=True, kw_only=True):
    """Keys that one format adds to the sources of its kind."""

    def faults(self, source: "SourceOptions") -> Faults:
        """Yield what is wrong with these keys, in that source."""
        yield from ()

    def paths(self) -> Texts:
        """Return the paths and globs of any more files that these keys name."""
        return ()


class SourceOptions(Section, frozen=True, kw_only=True):
    """The keys that every source has. Its name is part of every address."""

    per_run_by_default: ClassVar[bool] = False
    counts_layers: ClassVar[bool] = False
    # Fields that cannot be hidden, since addresses and verdicts are made from them.
    always_shown: ClassVar[Texts] = ()

    kind: str
    path: Texts
    # What pages call it. Addresses, commands and rules go by its name.
    label: str = ""
    # These two overrule what the files look like.
    format: str = ""
    encoding: str = ""
    per_run: bool | None = None
    optional: bool = False
    expect: Count | dict[str, Count] | None = None
    id_pattern: str = ""
    hide_fields: Texts = ()
    # The field that names each result's environment, and the environments that must each report.
    environment: str = ""
    environments: Words = ()
    format_options: tuple[FormatOptions, ...] = ()

    @property
    def is_per_run(self) -> bool:
        """Whether its data exists only after a run."""
        if self.per_run is None:
            return self.per_run_by_default
        return self.per_run

    @property
    def is_mapped(self) -> bool:
        """Whether a mapping says how to read its files."""
        return False

    @property
    def all_paths(self) -> Texts:
        """The paths and globs of every file that it reads."""
        paths = list(self.path)
        for options in self.format_options:
            paths += options.paths()
        return tuple(paths)

    @property
    def columns_by_role(self) -> dict[str, Texts]:
        """The fields that a mapping names for an item's id, group, title and status."""
        return {}

    @property
    def unhideable_fields(self) -> Texts:
        """The fields of this one source that addresses and verdicts are made from."""
        return (self.environment,)

    def with_built_in_names(self, names: Texts) -> Texts:
        """Return some names of fields, and those of the built-in fields that are read from them."""
        return names

    def of_kind(self, wanted: type[OfKind]) -> OfKind:
        """Return these options as the type that the caller knows them to have."""
        assert isinstance(self, wanted)
        return self

    def of_format(self, wanted: type[OfFormat]) -> OfFormat:
        """Return the keys that one format adds, or their defaults."""
        for options in self.format_options:
            if isinstance(options, wanted):
                return options
        return wanted()

    def faults(self) -> Faults:
        """Yield what is wrong with these keys."""
        if not any(self.path):
            yield Fault("path", "`path` is empty", "give a path, a glob or a list of them")
        if isinstance(self.expect, dict) and not self.counts_layers:
            yield Fault("expect", "only a validation has layers to count", "give one number")
        if self.encoding and not is_encoding(self.encoding):
            remedy = "name a code page, such as cp1251, cp932 or gbk"
            yield Fault("encoding", f"unknown encoding {quoted(self.encoding)}", remedy)
        yield from pattern_faults("id_pattern", self.id_pattern)
        for options in self.format_options:
            yield from options.faults(self)

    @classmethod
    def evidence_faults(cls, evidence_kinds: EvidenceKinds) -> Faults:
        """Yield what this kind has against a team's own words for evidence."""
        yield from ()


def pattern_faults(key: str, pattern: str) -> Faults:
    """Yield a fault if the value of a key is no regular expression."""
    try:
        re.compile(pattern)
    except (re.error, OverflowError, RecursionError) as error:
        yield Fault(key, f"`{key}` is not a regular expression ({error})", "mend it")


class RecordOptions(SourceOptions, frozen=True, kw_only=True):
    """The keys of a kind whose items are the records of tables or trees, which a team may map."""

    # The keys that a mapping needs besides `id`.
    mapping_keys: ClassVar[Texts] = ()
    # The key that gives the words their meanings, and the meaning that is safe to suggest for an unknown word.
    words_key: ClassVar[str] = "verdicts"
    cautious_meaning: ClassVar[str] = "unverified"
    # Fields that the kind reads under their own names, with no key to map them.
    built_in_fields: ClassVar[Texts] = ()
    # Fields that it reads too, and that stay among an item's other fields.
    passed_on_fields: ClassVar[Texts] = ("verifies",)
    # Several files each tell part of one item, so no one file needs its group or all of its status fields.
    joins_files: ClassVar[bool] = False

    delimiter: str = ""
    columns: Texts = ()
    sheet: str = ""
    records: str = ""
    id: Texts = ()
    group: str = ""
    title: str = ""
    # The column that a built-in field is read from, where that has another name. An empty one is not read.
    fields: dict[str, str] = {}

    @property
    def is_mapped(self) -> bool:
        """Whether any key of a mapping is set."""
        return any(getattr(self, key) for key in ("id", "group", "title", *self.mapping_keys))

    @property
    def status_fields(self) -> Texts:
        """The fields that hold the mapped words."""
        raise NotImplementedError

    @property
    def meanings(self) -> Mapping[str, Texts]:
        """The words under each meaning."""
        meanings: Mapping[str, Texts] = getattr(self, self.words_key)
        return meanings

    @property
    def mapped_fields(self) -> Texts:
        """Every field that the mapping reads."""
        names = (*self.id, self.group, self.title, *self.status_fields, *self.built_in_fields)
        return tuple(filter(None, names))

    @property
    def prose_fields(self) -> Texts:
        """The fields that are shown as prose."""
        return (self.title, *[self.fields.get(name, name) for name in ("text", "notes", "gate")])

    @property
    def link_fields(self) -> Texts:
        """The fields that list what an item needs."""
        names = ("parents", "test_names", "dependencies", "covers", "environments")
        return tuple(self.fields.get(name) or name for name in names if name in self.built_in_fields)

    @property
    def optional_fields(self) -> Texts:
        """The mapped fields that a file need not have."""
        return ()

    @property
    def guarded_fields(self) -> Texts:
        """The built-in fields that could hide a gap if they were misspelt, and so not read."""
        return ()

    @property
    def columns_by_role(self) -> dict[str, Texts]:
        """The fields that stand for an item's id, group, title and, if it is one field, its status."""
        columns = {"id": self.id, "group": (self.group,), "title": (self.title,)}
        if not self.joins_files:
            columns["status"] = self.status_fields
        return columns | {name: (column,) for name, column in self.fields.items()}

    @property
    def unhideable_fields(self) -> Texts:
        """The environment, and the mapped id, group and status."""
        if not self.is_mapped:
            return (self.environment,)
        return (self.environment, *self.id, self.group, *self.status_fields)

    def with_built_in_names(self, names: Texts) -> Texts:
        """Return some names of fields, and those of the built-in fields that are read from them."""
        keys = set(map(name_key, names))
        return (*names, *[name for name, column in self.fields.items() if name_key(column) in keys])

    def faults(self) -> Faults:
        """Yield what is wrong with these keys."""
        yield from super().faults()
        if len(self.delimiter) > 1 or self.delimiter in ('"', "\n", "\r"):
            yield Fault("delimiter", f"the delimiter is {quoted(self.delimiter)}", 'give one character; a tab is "\\t"')
        yield from self._field_faults()
        if not self.is_mapped:
            return
        for key in ("id", *self.mapping_keys):
            if not getattr(self, key):
                yield Fault(key, f"a mapped {self.kind} needs `{key}`", "add it; `proofsite init` proposes a mapping")
        yield from self._word_faults()

    def _field_faults(self) -> Faults:
        built_in = (*self.built_in_fields, *self.passed_on_fields)
        for name in self.fields:
            if name in ("id", "group", "title", "status"):
                yield Fault("fields", f"{quoted(name)} has a key of its own", f"write `{name}:` beside `fields:`")
            elif name not in built_in:
                yield Fault("fields", f"this kind has no built-in field {quoted(name)}", choose_from(name, built_in))
        if self.fields and not self.is_mapped:
            yield Fault("fields", "`fields` is part of a mapping", "add `id:` and the rest of the mapping")

    def _word_faults(self) -> Faults:
        first_meanings: dict[str, str] = {}
        for word, meaning in WordMap(self.meanings).pairs:
            first = first_meanings.setdefault(folded(word), meaning)
            if first != meaning:
                problem = f"the word {quoted(word)} stands under both {first} and {meaning}"
                yield Fault(self.words_key, problem, "keep it under one")


class StatusOptions(RecordOptions, frozen=True, kw_only=True):
    """The keys of a kind whose mapping has one status field, with the words for each verdict."""

    mapping_keys: ClassVar[Texts] = ("status", "verdicts")
    built_in_fields: ClassVar[Texts] = ("notes",)

    status: str = ""
    verdicts: dict[Verdict, Texts] = {}

    @property
    def status_fields(self) -> Texts:
        """The status field alone."""
        return (self.status,)


class ClaimOptions(RecordOptions, frozen=True, kw_only=True):
    """The keys of a kind whose items are claims."""

    passed_on_fields: ClassVar[Texts] = ()

    # Every one of its items covers these globs besides its own, and needs a pass in each of the `environments` too.
    covers: Texts = ()
    max_proof_age: Count | None = None

    def faults(self) -> Faults:
        """Yield what is wrong with these keys."""
        yield from super().faults()
        remedy = "say where a claim must pass with `environments`, on the claim or on its source"
        if self.environment:
            yield Fault("environment", "only results are from an environment, and these are claims", remedy)
        if any(IN_PATH in path for path in self.path):
            yield Fault("path", f"only a path to results takes {IN_PATH}, and these are claims", remedy)


class SourceType(NamedTuple):
    """All the keys that a source of one kind may have."""

    options: type[SourceOptions]
    format_options: tuple[type[FormatOptions], ...] = ()
    # The names that `format` may have, in a source with no mapping and in one with a mapping.
    formats: Texts = ()
    mapped_formats: Texts = ()


# By the name of each kind.
SourceTypes = Mapping[str, SourceType]
