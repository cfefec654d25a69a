- id: proofsite-check
  name: proofsite check
  description: Fail if the generated pages or live regions no longer match the data.
  entry: proofsite check
  # Only the sync check: the rules may need results that exist only after a test run.
  args: [--only, sync]
  language: python
  pass_filenames: false
  always_run: true
