<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="3" failures="0" errors="0" time="0.006403275">
    <testsuite name="door.test.js" timestamp="2026-12-31T22:55:51.058Z" hostname="host" tests="1" failures="0" errors="0" skipped="0" time="0.002985799">
        <testcase classname="door.test.js" name="door &gt; opens" time="0.001480341">
        </testcase>
    </testsuite>
    <testsuite name="latch.test.js" timestamp="2026-12-31T22:55:51.059Z" hostname="host" tests="2" failures="0" errors="0" skipped="0" time="0.003417476">
        <testcase classname="latch.test.js" name="latch &gt; holds" time="0.001560451">
        </testcase>
        <testcase classname="latch.test.js" name="latch &gt; frost" time="0.000261841">
        </testcase>
    </testsuite>
</testsuites>
