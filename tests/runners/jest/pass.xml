<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="3" failures="0" errors="0" time="0.681">
  <testsuite name="latch" errors="0" failures="0" skipped="0" timestamp="2026-12-31T22:55:19" time="0.397" tests="2">
    <testcase classname="latch holds" name="latch holds" time="0.003" file="latch.test.js">
    </testcase>
    <testcase classname="latch frost" name="latch frost" time="0.001" file="latch.test.js">
    </testcase>
  </testsuite>
  <testsuite name="door" errors="0" failures="0" skipped="0" timestamp="2026-12-31T22:55:19" time="0.072" tests="1">
    <testcase classname="door opens" name="door opens" time="0.002" file="door.test.js">
    </testcase>
  </testsuite>
</testsuites>