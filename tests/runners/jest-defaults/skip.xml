<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="4" failures="0" errors="0" time="0.641">
  <testsuite name="latch" errors="0" failures="0" skipped="1" timestamp="2026-12-31T22:55:30" time="0.358" tests="3">
    <testcase classname="latch holds" name="latch holds" time="0.003">
    </testcase>
    <testcase classname="latch chamber" name="latch chamber" time="0">
      <skipped/>
    </testcase>
    <testcase classname="latch frost" name="latch frost" time="0.001">
    </testcase>
  </testsuite>
  <testsuite name="door" errors="0" failures="0" skipped="0" timestamp="2026-12-31T22:55:31" time="0.092" tests="1">
    <testcase classname="door opens" name="door opens" time="0.002">
    </testcase>
  </testsuite>
</testsuites>