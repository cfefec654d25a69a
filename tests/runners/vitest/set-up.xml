<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="4" failures="1" errors="0" time="0.013228822">
    <testsuite name="door.test.js" timestamp="2026-12-31T22:55:44.084Z" hostname="host" tests="1" failures="0" errors="0" skipped="0" time="0.005839781">
        <testcase classname="door.test.js" name="door &gt; opens" time="0.003062422">
        </testcase>
    </testsuite>
    <testsuite name="latch.test.js" timestamp="2026-12-31T22:55:44.087Z" hostname="host" tests="3" failures="1" errors="0" skipped="2" time="0.007389041">
        <testcase classname="latch.test.js" name="latch &gt; holds" time="0">
            <skipped/>
        </testcase>
        <testcase classname="latch.test.js" name="latch &gt; frost" time="0">
            <skipped/>
        </testcase>
        <testcase classname="latch.test.js" name="latch" time="0.005872282">
            <failure message="no rig" type="Error">
Error: no rig
 ❯ latch.test.js:5:27
            </failure>
        </testcase>
    </testsuite>
</testsuites>
