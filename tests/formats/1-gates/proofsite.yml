hide_fields: [test_names]
sources:
  plan: {kind: plan, path: plan.yml}
  rig: {kind: tests, path: rig.xml, optional: true}
