from support import case


def test_every_mistake_is_listed_with_its_line(project):
    project.config(
        "titel: x\nsources:\n  e:\n    kind: leger\n    pth: x\ncommit_pages: maybe\nwaivers:\n  - {rule: failed, until: soon}\n"
    )
    assert project.refused().splitlines() == [
        'proofsite.yml:1: unknown key "titel"; did you mean "title"?',
        'proofsite.yml:3: sources.e has no "path"; add `path:`',
        'proofsite.yml:4: unknown word "leger" in sources.e.kind; did you mean "ledger"?',
        'proofsite.yml:5: unknown key "pth"; did you mean "path"?',
        'proofsite.yml:6: commit_pages is "maybe"; write true or false',
        'proofsite.yml:8: waivers[0] has no "reason"; add `reason:`',
        'proofsite.yml:8: waivers[0].until is "soon"; write a date as YYYY-MM-DD',
        "7 problems found.",
    ]


def test_an_empty_key_of_another_kind_is_harmless(project):
    project.junit(case()).config(
        "sources: {t: {kind: tests, path: '*/*.xml', id: [], sheet: '', states: {}, evidence_kinds: {proof: []}}}"
    )
    assert project.verdicts() == {"test_one": "verified"}
