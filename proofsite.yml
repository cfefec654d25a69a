title: "Example: parcel lockers"
commit_pages: all
sources:
  requirements:
    kind: requirements
    label: Requirements
    path: site_data/requirements.yml
  plan:
    kind: plan
    label: Build plan
    path: site_data/plan.json
  events:
    kind: ledger
    label: Event coverage
    path: site_data/events/*.tsv
  flows:
    kind: validation
    label: Customer flows
    path: site_data/flows/*.json
    expect: 8
  tests:
    kind: tests
    label: Firmware tests
    path: site_data/junit.xml
    environment: board
    environments: [arm, x86]
waivers:
  - rule: failed
    source: events
    id: door_forced
    reason: The tamper switch is being replaced.
    until: 2027-06-30
