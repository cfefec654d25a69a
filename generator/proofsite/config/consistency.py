"""What the config's types cannot say: which keys go together, and which names must exist."""

from collections.abc import Callable, Iterator
from itertools import chain

from proofsite.config.schema import Config
from proofsite.config.sections import Fault, Faults, Texts
from proofsite.config.sources import SourceOptions, SourceType, SourceTypes
from proofsite.config.words import folded
from proofsite.files.yaml_text import KeyPath
from proofsite.model.problems import Place, Problems, choose_from, quoted
from proofsite.model.web_addresses import REMEDY, fault_in

# Where in the config a fault is, with its problem and its remedy.
_Located = Iterator[tuple[KeyPath, str, str]]


def check_config(config: Config, source_types: SourceTypes, locate: Callable[[KeyPath], Place]) -> None:
    """Raise every fault of a config whose keys have the right types."""
    problems = Problems()
    for path, problem, remedy in _faults(config, source_types):
        problems.add(locate(path), problem, remedy)
    problems.raise_any()


def always_shown(source_types: SourceTypes) -> Texts:
    """Return the names of the fields that no project can hide."""
    names = ["id", "group", "status", "verdict", "kind"]
    for source_type in source_types.values():
        names += source_type.options.always_shown
    return tuple(names)


def _faults(config: Config, source_types: SourceTypes) -> _Located:
    first_spellings: dict[str, str] = {}
    for name, source in config.sources.items():
        if not name or first_spellings.setdefault(name.casefold(), name) != name:
            problem = f"the source name {quoted(name)} is empty, or differs from another only by letter case"
            yield ("sources", name), problem, "rename it"
        for fault in _source_faults(source, config, source_types):
            yield ("sources", name, fault.key), fault.problem, fault.remedy
    for fault in _top_level_faults(config, source_types):
        yield (fault.key,), fault.problem, fault.remedy
    yield from _shared_labels(config)
    yield from _empty_limits(config)
    for index, rename in enumerate(config.renamed):
        if not rename.is_whole:
            remedy = "give `from` and `to` for an id, `group` and `to_group` for a group, or `to_source` alone"
            yield ("renamed", index), "this entry does not rename just one thing", remedy


def _source_faults(source: SourceOptions, config: Config, source_types: SourceTypes) -> Faults:
    yield from source.faults()
    yield from _format_faults(source, source_types[source.kind])
    yield from _hiding_faults(source.hide_fields, always_shown(source_types))
    yield from _hiding_faults(source.hide_fields + config.hide_fields, source.unhideable_fields)


def _format_faults(source: SourceOptions, source_type: SourceType) -> Faults:
    names = source_type.mapped_formats if source.is_mapped else source_type.formats
    if not source.format or source.format.lower() in names:
        return
    if source.format.lower() in source_type.formats:
        yield Fault("format", f"the format {quoted(source.format)} takes no mapping", "remove one or the other")
    else:
        problem = f"a {source.kind} source has no format {quoted(source.format)}"
        yield Fault("format", problem, choose_from(source.format, names))


def _top_level_faults(config: Config, source_types: SourceTypes) -> Faults:
    faults = [source_type.options.evidence_faults(config.evidence_kinds) for source_type in source_types.values()]
    yield from dict.fromkeys(chain.from_iterable(faults))
    yield from _hiding_faults(config.hide_fields, always_shown(source_types))
    for key, url in (("site_url", config.site_url), ("repo_url", config.repo_url)):
        if url and (fault := fault_in(url)):
            yield Fault(key, f"`{key}` {fault}", REMEDY)


def _shared_labels(config: Config) -> _Located:
    """Yield each label that a reader would take for another source."""
    owners = {name.casefold(): name for name, source in config.sources.items() if not source.label.strip()}
    for name, source in config.sources.items():
        label = " ".join(source.label.split())
        if label and (owner := owners.setdefault(label.casefold(), name)) != name:
            problem = f"the source {quoted(owner)} is also called {quoted(label)}"
            yield ("sources", name, "label"), problem, "choose another label"


def _empty_limits(config: Config) -> _Located:
    for index, rule in enumerate(config.require):
        if not (rule.verdict or rule.basis or rule.fields):
            remedy = "add `verdict:`, `basis:` or `fields:`"
            yield ("require", index), f"the rule {quoted(rule.name)} asks for nothing", remedy
    for index, budget in enumerate(config.budgets):
        if not (budget.status or budget.verdict):
            yield ("budgets", index), "this budget counts nothing", "add `status:` or `verdict:`"


def _hiding_faults(hidden: Texts, shown: Texts) -> Faults:
    shown_names = {folded(name) for name in shown if name}
    for name in hidden:
        if folded(name) in shown_names:
            problem = f"{quoted(name)} cannot be hidden, since addresses and verdicts are made from it"
            yield Fault("hide_fields", problem, "remove it from `hide_fields`")
