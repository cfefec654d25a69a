import json

import jsonschema
import pytest
import yaml

from support import case, row


def test_every_mistake_is_listed_with_its_line(project):
    project.config(
        "titel: x\nsources:\n  e:\n    kind: leger\n    pth: x\ncommit_pages: maybe\nwaivers:\n  - {rule: failed, until: soon}\n"
    )
    assert project.refused().splitlines() == [
        'proofsite.yml:1: unknown key "titel"; did you mean "title"?',
        'proofsite.yml:3: sources.e has no "path"; add `path:`',
        'proofsite.yml:4: unknown word "leger" in sources.e.kind; did you mean "ledger"?',
        'proofsite.yml:5: unknown key "pth"; did you mean "path"?',
        'proofsite.yml:6: commit_pages is "maybe"; write true, false or all',
        'proofsite.yml:8: waivers[0] has no "reason"; add `reason:`',
        'proofsite.yml:8: waivers[0].until is "soon"; write a date as YYYY-MM-DD',
        "7 problems found.",
    ]


def test_an_empty_key_of_another_kind_is_harmless(project):
    project.junit(case()).config(
        "sources: {t: {kind: tests, path: '*/*.xml', id: [], sheet: '', states: {}, evidence_kinds: {proof: []}}}"
    )
    assert project.verdicts() == {"test_one": "verified"}


WAIVER = "waivers:\n- rule: failed\n  reason: known\n  until: '2999-01-01'\n  "
BUDGET = "budgets:\n- source: ledger\n  max: 9\n  "
RENAME = "renamed:\n- source: ledger\n  from: old\n  to: a\n  "
RULE = "require:\n- name: own\n  source: ledger\n  fields: {id: '*'}\n  "


def fits_the_schema(project):
    validator = jsonschema.Draft202012Validator(json.loads(project.ok("schema").out))
    return validator.is_valid(yaml.safe_load(project.read("proofsite.yml")))


@pytest.mark.parametrize(
    "config",
    [
        *(f"{WAIVER}{key}: {blank}" for key in ("id", "source", "group") for blank in ("#12", "''", "' '")),
        f"{BUDGET}status: none\n  group: #12",
        f"{BUDGET}verdict: failed\n  status: #12",
        f"{BUDGET}status: none\n  verdict: #12",
        f"{BUDGET}status:\n  - none\n  - #12",
        f"{RENAME}group: #12",
        f"{RENAME}to_group: #12",
        f"{RULE}verdict: #12",
        f"{RULE}where:\n    id: #12",
        f"{RULE}where:\n    id: []",
        f"{RULE}where:\n    id:\n    - a\n    - #12",
    ],
)
def test_a_narrowing_key_that_is_blank_is_refused(project, config):
    message = project.ledger(row()).config(config).refused("check")
    assert message.startswith(f"proofsite.yml:{len(config.splitlines())}: ")
    assert "is empty" in message
    assert "quotes" in message
    assert "`#`" in message
    assert not fits_the_schema(project)


@pytest.mark.parametrize(
    "config",
    [
        WAIVER,
        f"{WAIVER}id: a",
        f"{BUDGET}status: []\n  verdict: failed\n  group: ''",
        f"{RENAME}to_group: ''",
        f"{RULE}where: {{notes: ''}}",
    ],
)
def test_a_narrowing_key_may_be_left_out_or_ask_for_a_blank_field(project, config):
    project.ledger(row()).config(config).ok("export")
    assert fits_the_schema(project)
