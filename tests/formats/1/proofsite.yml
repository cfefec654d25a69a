title: Format 1
docs_dir: docs
site_url: https://pages.example.com/reports/
repo_url: https://git.example.com/team/project
audience: internal
commit_pages: false
hide_fields: [owner]
evidence_kinds: {proof: [soak], note: [demo]}
max_proof_age: 30
sources:
  daily: {kind: ledger, path: daily.tsv, expect: 2, id_pattern: 'ev_\w+'}
  full: {kind: ledger, path: full.tsv, optional: true, per_run: true}
  layers:
    kind: validation
    path: layers.csv
    delimiter: ","
    records: .[]
    id: [id]
    title: name
    layers: [mock, real]
    decisive: real
    verdicts: {verified: [ok], failed: ["bad*"]}
rules: {unexplained-none: warning}
require: [{name: proven, source: daily, where: {status: id}, verdict: verified}]
budgets: [{source: daily, status: [none, feed], max: 5}]
waivers: [{rule: failed, source: full, id: slow, reason: A known fault, until: 2999-01-01}]
renamed: [{source: daily, from: ev_old, to: ev_new}]
