<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="jest tests" tests="3" failures="0" errors="0" time="0.686">
  <testsuite name="latch" errors="0" failures="0" skipped="0" timestamp="2026-12-31T22:55:23" time="0.402" tests="2">
    <testcase classname="latch holds" name="latch holds" time="0.004" file="latch.test.js">
    </testcase>
    <testcase classname="latch frost" name="latch frost" time="0.001" file="latch.test.js">
    </testcase>
    <testcase classname=" Test execution failure: could be caused by test hooks like &apos;afterAll&apos;." name=" Test execution failure: could be caused by test hooks like &apos;afterAll&apos;." time="0" file="latch.test.js">
      <failure>{&quot;message&quot;:&quot;&quot;,&quot;stack&quot;:&quot;Error: no rig\n    at Object.&lt;anonymous&gt; (/checkout/latch.test.js:5:26)\n    at Promise.finally.completed (/installed/node_modules/jest-circus/build/jestAdapterInit.js:1834:28)\n    at new Promise (&lt;anonymous&gt;)\n    at callAsyncCircusFn (/installed/node_modules/jest-circus/build/jestAdapterInit.js:1774:10)\n    at _callCircusHook (/installed/node_modules/jest-circus/build/jestAdapterInit.js:1136:40)\n    at _runTestsForDescribeBlockOnce (/installed/node_modules/jest-circus/build/jestAdapterInit.js:1039:7)\n    at _runTestsForDescribeBlock (/installed/node_modules/jest-circus/build/jestAdapterInit.js:824:5)\n    at _runTestsForDescribeBlockOnce (/installed/node_modules/jest-circus/build/jestAdapterInit.js:1003:11)\n    at _runTestsForDescribeBlock (/installed/node_modules/jest-circus/build/jestAdapterInit.js:824:5)\n    at run (/installed/node_modules/jest-circus/build/jestAdapterInit.js:789:3)\n    at runAndTransformResultsToJestFormat (/installed/node_modules/jest-circus/build/jestAdapterInit.js:2300:21)\n    at jestAdapter (/installed/node_modules/jest-circus/build/runner.js:111:19)\n    at runTestInternal (/installed/node_modules/jest-runner/build/index.js:247:16)\n    at runTest (/installed/node_modules/jest-runner/build/index.js:315:7)&quot;}</failure>
    </testcase>
  </testsuite>
  <testsuite name="door" errors="0" failures="0" skipped="0" timestamp="2026-12-31T22:55:23" time="0.098" tests="1">
    <testcase classname="door opens" name="door opens" time="0.003" file="door.test.js">
    </testcase>
  </testsuite>
</testsuites>