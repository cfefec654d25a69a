<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="4" failures="0" errors="0" time="0.010208519">
    <testsuite name="door.test.js" timestamp="2026-12-31T22:55:41.667Z" hostname="host" tests="1" failures="0" errors="0" skipped="0" time="0.005198">
        <testcase classname="door.test.js" name="door &gt; opens" time="0.002646324">
        </testcase>
    </testsuite>
    <testsuite name="latch.test.js" timestamp="2026-12-31T22:55:41.669Z" hostname="host" tests="3" failures="0" errors="0" skipped="1" time="0.005010519">
        <testcase classname="latch.test.js" name="latch &gt; holds" time="0.002385465">
        </testcase>
        <testcase classname="latch.test.js" name="latch &gt; chamber" time="0">
            <skipped/>
        </testcase>
        <testcase classname="latch.test.js" name="latch &gt; frost" time="0.000225702">
        </testcase>
    </testsuite>
</testsuites>
