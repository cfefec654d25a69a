<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="1" failures="0" errors="0" time="0.769">
  <testsuite name="door" errors="0" failures="0" skipped="0" timestamp="2026-12-31T22:55:34" time="0.111" tests="1">
    <testcase classname="door opens" name="door opens" time="0.003">
    </testcase>
  </testsuite>
</testsuites>