<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="4" failures="1" errors="0" time="0.013012736">
    <testsuite name="door.test.js" timestamp="2026-12-31T22:55:45.390Z" hostname="host" tests="1" failures="0" errors="0" skipped="0" time="0.004023381">
        <testcase classname="door.test.js" name="door &gt; opens" time="0.001835065">
        </testcase>
    </testsuite>
    <testsuite name="latch.test.js" timestamp="2026-12-31T22:55:45.392Z" hostname="host" tests="3" failures="1" errors="0" skipped="0" time="0.008989355">
        <testcase classname="latch.test.js" name="latch &gt; holds" time="0.001702447">
        </testcase>
        <testcase classname="latch.test.js" name="latch &gt; frost" time="0.000180779">
        </testcase>
        <testcase classname="latch.test.js" name="latch" time="0.007416763">
            <failure message="no rig" type="Error">
Error: no rig
 ❯ latch.test.js:5:26
            </failure>
        </testcase>
    </testsuite>
</testsuites>
