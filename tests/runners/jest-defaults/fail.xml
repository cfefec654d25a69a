<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="3" failures="1" errors="0" time="0.533">
  <testsuite name="latch" errors="0" failures="1" skipped="0" timestamp="2026-12-31T22:55:31" time="0.305" tests="2">
    <testcase classname="latch holds" name="latch holds" time="0.003">
    </testcase>
    <testcase classname="latch frost" name="latch frost" time="0.001">
      <failure>Error: it froze
    at Object.&lt;anonymous&gt; (/checkout/latch.test.js:6:37)
    at Promise.finally.completed (/installed/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/installed/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusTest (/installed/node_modules/jest-circus/build/jestAdapterInit.js:1167:40)
    at _runTestInContext (/installed/node_modules/jest-circus/build/jestAdapterInit.js:1103:3)
    at runTestWithContext (/installed/node_modules/jest-circus/build/jestAdapterInit.js:996:5)
    at _runTestsForDescribeBlockOnce (/installed/node_modules/jest-circus/build/jestAdapterInit.js:1008:11)
    at _runTestsForDescribeBlock (/installed/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at _runTestsForDescribeBlockOnce (/installed/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)
    at _runTestsForDescribeBlock (/installed/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at run (/installed/node_modules/jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (/installed/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/installed/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/installed/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/installed/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
  </testsuite>
  <testsuite name="door" errors="0" failures="0" skipped="0" timestamp="2026-12-31T22:55:31" time="0.092" tests="1">
    <testcase classname="door opens" name="door opens" time="0.002">
    </testcase>
  </testsuite>
</testsuites>