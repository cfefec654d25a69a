<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="3" failures="2" errors="0" time="0.488">
  <testsuite name="latch" errors="0" failures="2" skipped="0" timestamp="2026-12-31T22:55:32" time="0.288" tests="2">
    <testcase classname="latch holds" name="latch holds" time="0.001">
      <failure>Error: no rig
    at Object.&lt;anonymous&gt; (/checkout/latch.test.js:5:27)
    at Promise.finally.completed (/installed/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/installed/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusHook (/installed/node_modules/jest-circus/build/jestAdapterInit.js:1136:40)
    at _runTestsForDescribeBlockOnce (/installed/node_modules/jest-circus/build/jestAdapterInit.js:941:7)
    at _runTestsForDescribeBlock (/installed/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at _runTestsForDescribeBlockOnce (/installed/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)
    at _runTestsForDescribeBlock (/installed/node_modules/jest-circus/build/jestAdapterInit.js:824:5)
    at run (/installed/node_modules/jest-circus/build/jestAdapterInit.js:789:3)
    at runAndTransformResultsToJestFormat (/installed/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)
    at jestAdapter (/installed/node_modules/jest-circus/build/runner.js:111:19)
    at runTestInternal (/installed/node_modules/jest-runner/build/index.js:247:16)
    at runTest (/installed/node_modules/jest-runner/build/index.js:315:7)</failure>
    </testcase>
    <testcase classname="latch frost" name="latch frost" time="0.001">
      <failure>Error: no rig
    at Object.&lt;anonymous&gt; (/checkout/latch.test.js:5:27)
    at Promise.finally.completed (/installed/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)
    at new Promise (&lt;anonymous&gt;)
    at callAsyncCircusFn (/installed/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)
    at _callCircusHook (/installed/node_modules/jest-circus/build/jestAdapterInit.js:1136:40)
    at _runTestsForDescribeBlockOnce (/installed/node_modules/jest-circus/build/jestAdapterInit.js:941:7)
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
  <testsuite name="door" errors="0" failures="0" skipped="0" timestamp="2026-12-31T22:55:32" time="0.066" tests="1">
    <testcase classname="door opens" name="door opens" time="0.001">
    </testcase>
  </testsuite>
</testsuites>