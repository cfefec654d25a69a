<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="3" failures="0" errors="0" time="0.008829908">
    <testsuite name="door.test.js" timestamp="2026-12-31T22:55:40.690Z" hostname="host" tests="1" failures="0" errors="0" skipped="0" time="0.003319925">
        <testcase classname="door.test.js" name="door &gt; opens" time="0.001597089">
        </testcase>
    </testsuite>
    <testsuite name="latch.test.js" timestamp="2026-12-31T22:55:40.693Z" hostname="host" tests="2" failures="0" errors="0" skipped="0" time="0.005509983">
        <testcase classname="latch.test.js" name="latch &gt; holds" time="0.002686299">
        </testcase>
        <testcase classname="latch.test.js" name="latch &gt; frost" time="0.000283441">
        </testcase>
    </testsuite>
</testsuites>
