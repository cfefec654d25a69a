import pytest

from support import row

SOURCE = "sources: {e: {kind: ledger, path: site_data/live.tsv, %s}}"


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("- a list", "must be a mapping"),
        (
            "sources: {a: {kind: plan, path: p}, b: {kind: plan, path: q, label: A}}",
            'the source "a" is also called "A"',
        ),
        ("title: [a]", "must be a single value"),
        ("rules: {faild: off}", 'did you mean "failed"?'),
        ("rules: {failed: never}", "use one of"),
        ("budgets: [{source: legder, status: none, max: 1}]", 'did you mean "ledger"?'),
        ("budgets: [{source: plan, status: open, max: 1}]", 'no data for "plan"'),
        ("budgets: [{source: ledger, status: nun, max: 1}]", 'no status "nun"'),
        ("budgets: [{source: ledger, max: 1}]", "counts nothing"),
        ("budgets: [{source: ledger, status: none, max: -1}]", "whole number"),
        ("waivers: [{rule: failed, reason: '', until: 2030-01-01}]", "reason is empty"),
        ("require: [{name: failed, source: ledger, verdict: verified}]", "is taken"),
        ("require: [{name: x, source: ledger}]", "asks for nothing"),
        ("repo_url: javascript:x", "https://"),
        ("templates: missing", "there is no folder"),
        ("sync: [missing.md]", "no file matches"),
        (SOURCE % "states: {done: x}", "does not apply to a ledger"),
        (SOURCE % "id: id, catalog: x", "only a native ledger"),
        (SOURCE % "id: id", "needs `status`"),
        (SOURCE % "id_pattern: '('", "not a regular expression"),
        (SOURCE % "delimiter: ab", "one character"),
        (SOURCE % "id: id, status: s, verdicts: {verified: OK, failed: ok}", "under both"),
        ("sources: {a: {kind: tests, path: x}, A: {kind: tests, path: x}}", "only by letter case"),
    ],
)
def test_refusals(project, config, message):
    assert message in project.ledger(row()).config(config).refused("check")
