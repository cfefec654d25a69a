systems:
  - id: S1
    tasks:
      - {id: latch, state: done, test_names: [test_latch.py], evidence: [{kind: hermetic-green, source: a run}]}
      - {id: motor, state: done, test_names: [test_motor.py]}
