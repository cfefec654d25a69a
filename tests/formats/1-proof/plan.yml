systems:
  - id: S1
    tasks:
      - {id: holds, state: done, title: Öffnet, text: In a second., gate: A rig., test_names: [latch.test.js], covers: [src/door.c]}
      - {id: lapsed, state: done, test_names: [latch.test.js], covers: [src/old.c]}
      - {id: red, state: done, test_names: [jams]}
      - {id: signed, state: done, verification: review, covers: [src/d*]}
      - {id: slow, state: done, title: Lasts, test_names: [lasts], covers: [src/door.c]}
      - {id: slow-red, state: done, test_names: [wears]}
