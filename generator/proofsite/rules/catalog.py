"""Every rule: those for all kinds, each kind's own, and a team's. The manual's reference is generated from this."""

from collections.abc import Callable
from functools import partial

from proofsite.config.schema import Config
from proofsite.kinds.catalog import KINDS
from proofsite.kinds.claims import link_rules, proof_rules
from proofsite.kinds.scope import Scope
from proofsite.model.findings import Findings, Rule
from proofsite.rules import budgets, data, docs, history, own_rules, records, runs
from proofsite.rules.context import Context

_POSITION_OF_OWN_RULES = 1000

# fmt: off
_FOR_EVERY_KIND: tuple[Rule[Context], ...] = (
    Rule("failed", "error", 100, data.failed,
         "An item was tried and is broken."),
    Rule("broken-run", "error", 105, runs.broken_run,
         "A run was cut short, or failed in a way that its results do not show."),
    Rule("weakened", "error", 110, history.weakened,
         "An item has less proof than in the earlier report.", "history"),
    Rule("unread-data", "error", 115, runs.unread_data,
         "No source reads a data file, or a filter finds nothing in one file of several.", "files"),
    Rule("empty-source", "error", 120, data.empty_source,
         "A source has no items."),
    Rule("count-mismatch", "error", 130, data.count_mismatch,
         "A source or layer does not have the count that its expect key asks for."),
    Rule("duplicate-conflict", "error", 140, data.duplicate_conflict,
         "Two rows for one item disagree. Tests are exempt."),
    Rule("budget", "error", 400, budgets.budget,
         "More items have a status or verdict than a budget allows."),
    Rule("assertion", "error", 410, docs.assertion,
         "An assert marker in the docs does not hold.", "docs"),
    Rule("waiver-expired", "error", 420, None,
         "A waiver has ended, and its finding is still there.", "clock"),
    Rule("duplicate-row", "warning", 700, data.duplicate_row,
         "An item is repeated with the same result. Tests are exempt."),
    Rule("ragged-row", "warning", 710, data.ragged_row,
         "A row has more cells than the header."),
    Rule("passed-over", "warning", 715, data.passed_over,
         "A row, table, heading, line or task in Markdown is not counted, as it has no id."),
    Rule("empty-file", "warning", 720, runs.empty_file,
         "One of a source's files has no results."),
    Rule("left-over-file", "warning", 730, runs.left_over_file,
         "A result file was left behind by an earlier run.", "files"),
    Rule("older-run", "warning", 735, runs.older_run,
         "One of a source's runs is not from the same commit as its latest run.", "git"),
    Rule("unproven-removed", "warning", 740, history.unproven_removed,
         "An item, file or layer that lacked proof was removed or excluded, which raises the figures.", "history"),
    Rule("unknown-rename", "warning", 745, data.unknown_rename,
         "An entry under renamed leads to no id or group."),
    Rule("orphan-record", "warning", 747, records.orphan_record,
         "A record in proof/ belongs to an id that no longer exists.", "files"),
    Rule("empty-covers", "warning", 748, records.empty_covers,
         "A glob under covers matches no file.", "files"),
    Rule("flaky", "warning", 750, history.flaky,
         f"A test passed only on a retry, or a verdict changed direction {history.FLAKY_TURNS} times "
         f"in the last {history.FLAKY_RUNS} runs."),
    Rule("unknown-id", "warning", 760, docs.unknown_id,
         "A code span in the docs fits a source's id_pattern, but is no id.", "docs"),
    Rule("waiver-unused", "warning", 770, None,
         "A waiver matches no finding.", "clock"),
)
# fmt: on


def built_in_rules() -> list[Rule[Context]]:
    """Return the rules for every kind, for all claims and for each kind, in the order of their findings."""
    rules = list(_FOR_EVERY_KIND)
    of_claims = tuple(kind.name for kind in KINDS if kind.has_claims)
    scoped = [(of_claims, rule) for rule in (*link_rules.RULES, *proof_rules.RULES)]
    scoped += [((kind.name,), rule) for kind in KINDS for rule in kind.rules]
    for kinds, rule in scoped:
        assert rule.check
        check = partial(_within_kinds, kinds, rule.check)
        rules.append(Rule(rule.name, rule.default, rule.position, check, rule.summary, rule.needs))
    return sorted(rules, key=lambda rule: rule.position)


def rules_of(config: Config) -> list[Rule[Context]]:
    """Return the built-in rules, then the team's own."""
    rules = built_in_rules()
    for index, own in enumerate(config.require):
        check = partial(own_rules.unmet, index, own)
        rules.append(Rule(own.name, "error", _POSITION_OF_OWN_RULES, check, "One of this project's own rules."))
    return rules


def _within_kinds(kinds: tuple[str, ...], check: Callable[[Scope], Findings], context: Context) -> Findings:
    return check(context.scope_of(kinds))
