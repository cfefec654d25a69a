- id: SYS-1
  group: System
  title: Only the recipient gets a parcel.
- id: SYS-2
  group: System
  title: A break-in is noticed.
- id: SYS-3
  group: System
  title: A courier can deposit a parcel in any weather.
- id: SYS-4
  group: System
  title: No parcel is locked in by a power cut.

- id: SW-1
  group: Software
  title: One door opens, and the others stay shut.
  parents: [SYS-1]
  environments: [arm, x86]
- id: SW-2
  group: Software
  title: A code is good for one pickup.
  text: |
    The keypad refuses a code that:

    - has opened its door before;
    - is more than **seven days** old.
  parents: [SYS-1]
- id: SW-3
  group: Software
  title: A forced door raises an alarm, and a service key does not.
  parents: [SYS-2]
- id: SW-4
  group: Software
  title: The smallest door that fits is offered.
  parents: [SYS-3]
- id: SW-5
  group: Software
  title: A frozen latch is tried again.
  parents: [SYS-3]
- id: SW-6
  group: Software
  title: A parcel that is scanned twice is refused.
  parents: [SYS-3]
  environments: [arm, x86]
- id: SW-7
  group: Software
  title: The loss of mains power is reported.
  parents: [SYS-4]
  test_names: [mains_lost, mains_restored]
- id: SW-8
  group: Software
  title: The manual release is marked in the dark.
  parents: [SYS-4]
  verification: inspection
