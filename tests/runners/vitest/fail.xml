<?xml version="1.0" encoding="UTF-8" ?>
<testsuites name="vitest tests" tests="3" failures="1" errors="0" time="0.013235754">
    <testsuite name="door.test.js" timestamp="2026-12-31T22:55:42.678Z" hostname="host" tests="1" failures="0" errors="0" skipped="0" time="0.003213765">
        <testcase classname="door.test.js" name="door &gt; opens" time="0.001600646">
        </testcase>
    </testsuite>
    <testsuite name="latch.test.js" timestamp="2026-12-31T22:55:42.680Z" hostname="host" tests="2" failures="1" errors="0" skipped="0" time="0.010021989">
        <testcase classname="latch.test.js" name="latch &gt; holds" time="0.002375506">
        </testcase>
        <testcase classname="latch.test.js" name="latch &gt; frost" time="0.0051932">
            <failure message="it froze" type="Error">
Error: it froze
 ❯ latch.test.js:6:37
            </failure>
        </testcase>
    </testsuite>
</testsuites>
