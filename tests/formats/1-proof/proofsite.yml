sources:
  plan: {kind: plan, path: plan.yml}
  rig: {kind: tests, path: rig.xml, optional: true}
  slow: {kind: tests, path: slow.xml, optional: true}
  bench: {kind: ledger, path: bench.csv, optional: true, id: id, status: result, verdicts: {verified: [pass]}}
