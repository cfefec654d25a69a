systems:
  - id: S1
    tasks:
      - {id: holds, state: done, title: Öffnet, parents: [N1], test_names: [latch.test.js, b1], covers: [src/door.c]}
      - {id: mixed, state: done, test_names: [motor, test_wiring.py, test_axle.py]}
      - {id: lapsed, state: done, test_names: [lasts], covers: [src/old.c, src/gone.c]}
      - {id: signed, state: done, verification: review, covers: [src/door.c]}
