title: "Example: parcel lockers"
commit_pages: all
sources:
  requirements:
    kind: requirements
    path: site_data/requirements.yml
  plan:
    kind: plan
    path: site_data/plan.json
  events:
    kind: ledger
    path: site_data/events/*.tsv
  flows:
    kind: validation
    path: site_data/flows/*.json
    expect: 8
  tests:
    kind: tests
    path: site_data/junit.xml
    environment: board
    environments: [arm, x86]
waivers:
  - rule: failed
    source: events
    id: door_forced
    reason: The tamper switch is being replaced.
    until: 2027-06-30
