"""What the config's types cannot say: which keys go together, and which names must exist."""

import re
from collections.abc import Callable, Iterator

from proofsite.config.schema import Config, EvidenceKinds, SourceConfig
from proofsite.config.words import folded
from proofsite.model.problems import Place, Problems, choose_from, quoted

# Each fault is a key, a problem and a remedy.
Faults = Iterator[tuple[str, str, str]]

WEIGHTLESS_EVIDENCE = ("unverified-import", "legacy-plan", "migration-checkpoint", "owner-decision")

_TABLE_KEYS = {"delimiter", "columns", "sheet", "records", "id", "group", "title"}
_KEYS_OF_KIND = {
    "ledger": _TABLE_KEYS | {"status", "verdicts", "catalog"},
    "plan": _TABLE_KEYS | {"status", "states", "evidence_kinds", "max_proof_age"},
    "validation": _TABLE_KEYS | {"layers", "decisive", "verdicts"},
    "tests": set(),
}
_MAPPING_NEEDS = {
    "ledger": ("id", "status", "verdicts"),
    "plan": ("id", "status", "states"),
    "validation": ("id", "layers", "verdicts"),
    "tests": (),
}
_ALWAYS_SHOWN = ("id", "group", "domain", "status", "state", "live_level", "camera", "inject", "verdict", "kind")


def check_config(config: Config, locate: Callable[..., Place]) -> None:
    problems = Problems()
    seen: dict[str, str] = {}
    for name, source in config.sources.items():
        if not name or seen.setdefault(name.casefold(), name) != name:
            problem = f"the source name {quoted(name)} is empty, or differs from another only by letter case"
            problems.add(locate("sources", name), problem, "rename it")
        for key, problem, remedy in _source_faults(source, config.hide_fields):
            problems.add(locate("sources", name, key), problem, remedy)
    for key, problem, remedy in _top_level_faults(config):
        problems.add(locate(key), problem, remedy)
    for index, requirement in enumerate(config.require):
        if not (requirement.verdict or requirement.fields):
            problem = f"the rule {quoted(requirement.name)} asks for nothing"
            problems.add(locate("require", index), problem, "add `verdict:` or `fields:`")
    for index, budget in enumerate(config.budgets):
        if not (budget.status or budget.verdict):
            problems.add(locate("budgets", index), "this budget counts nothing", "add `status:` or `verdict:`")
    problems.raise_any()


def _top_level_faults(config: Config) -> Faults:
    yield from _evidence_faults(config.evidence_kinds)
    yield from _hiding_faults(config.hide_fields, _ALWAYS_SHOWN)
    for key in ("site_url", "repo_url"):
        if (url := getattr(config, key)) and not url.startswith(("https://", "http://")):
            yield key, f"{key} is {quoted(url)}", "give an address that starts with https://"


def _source_faults(source: SourceConfig, hidden_everywhere: tuple[str, ...]) -> Faults:
    blank = SourceConfig(kind=source.kind, path=())
    for key in sorted(set().union(*_KEYS_OF_KIND.values()) - _KEYS_OF_KIND[source.kind]):
        if getattr(source, key) != getattr(blank, key):
            kinds = " or ".join(kind for kind, keys in _KEYS_OF_KIND.items() if key in keys)
            yield key, f"`{key}` does not apply to a {source.kind} source", f"remove it, or use the kind {kinds}"
    if not any(source.path):
        yield "path", "`path` is empty", "give a path, a glob or a list of them"
    if len(source.delimiter) > 1 or source.delimiter in ('"', "\n", "\r"):
        yield "delimiter", f"the delimiter is {quoted(source.delimiter)}", 'give one character; a tab is "\\t"'
    if isinstance(source.expect, dict) and source.kind != "validation":
        yield "expect", "only a validation has layers to count", "give one number"
    try:
        re.compile(source.id_pattern)
    except (re.error, OverflowError, RecursionError) as error:
        yield "id_pattern", f"`id_pattern` is not a regular expression ({error})", "mend it"
    yield from _evidence_faults(source.evidence_kinds)
    yield from _hiding_faults(source.hide_fields, _ALWAYS_SHOWN)
    if source.mapped:
        yield from _mapping_faults(source)
        mapped_names = (*source.id, source.group, source.status, *source.layers)
        yield from _hiding_faults(source.hide_fields + hidden_everywhere, mapped_names)


def _mapping_faults(source: SourceConfig) -> Faults:
    for key in _MAPPING_NEEDS[source.kind]:
        if not getattr(source, key):
            yield key, f"a mapped {source.kind} needs `{key}`", "add it; `proofsite init` proposes a mapping"
    if source.catalog:
        yield "catalog", "only a native ledger takes a `catalog`", "remove it, and set `expect` to notice missing rows"
    if source.decisive and source.decisive not in source.layers:
        problem = f"the decisive layer {quoted(source.decisive)} is not in `layers`"
        yield "decisive", problem, choose_from(source.decisive, source.layers)
    meanings: dict[str, str] = {}
    for meaning, words in (*source.verdicts.items(), *source.states.items()):
        for word in words:
            if (first := meanings.setdefault(folded(word), meaning)) != meaning:
                key = "verdicts" if source.verdicts else "states"
                yield key, f"the word {quoted(word)} stands under both {first} and {meaning}", "keep it under one"


def _evidence_faults(kinds: EvidenceKinds) -> Faults:
    promoted = [(word, "proof") for word in kinds.proof if folded(word) in (*WEIGHTLESS_EVIDENCE, "recorded-note", "")]
    promoted += [(word, "a note") for word in kinds.note if folded(word) in (*WEIGHTLESS_EVIDENCE, "")]
    for word, weight in promoted:
        yield "evidence_kinds", f"{quoted(word)} cannot count as {weight}", "list only your team's own words"


def _hiding_faults(hidden: tuple[str, ...], shown: tuple[str, ...]) -> Faults:
    for name in hidden:
        if folded(name) in map(folded, shown):
            problem = f"{quoted(name)} cannot be hidden, since addresses and verdicts are made from it"
            yield "hide_fields", problem, "remove it from `hide_fields`"
