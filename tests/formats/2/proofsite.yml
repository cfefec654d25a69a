title: Format 2
site_url: https://pages.example.com/reports/
hide_fields: [owner]
sources:
  needs: {kind: requirements, path: needs.yml, label: Needs, id: id, title: title}
  plan: {kind: plan, path: plan.yml}
  chores:
    kind: plan
    path: chores.csv
    id: id
    group: area
    status: state
    states:
      done: [done]
  other: {kind: tests, path: results/other.*, optional: true}
  rig:
    kind: tests
    path: results/rig-{env}.xml
    optional: true
    environments: [cold, warm]
  slow: {kind: tests, path: results/slow*.xml, optional: true}
  events: {kind: ledger, path: results/events.tsv, optional: true, per_run: true, catalog: catalog.csv}
  rows:
    kind: ledger
    path: rows.csv
    id: id
    group: group
    status: result
    verdicts:
      verified: [pass]
      failed: [fail]
      excluded: [n/a]
      unsupported: [no rig]
  bench:
    kind: validation
    path: results/bench.csv
    optional: true
    per_run: true
    id: id
    layers: [mock, real]
    decisive: real
    verdicts:
      verified: [ok]
      failed: [bad]
  spare: {kind: tests, path: results/spare.xml, optional: true}
budgets:
- source: rows
  status: [fail]
  max: 0
waivers:
- {rule: failed, source: rows, id: r3, reason: A known fault, until: '2999-01-01'}
renamed:
- {source: rows, from: r1, to: r5, group: g, to_group: k}
- {source: rows, group: h, to_group: m}
