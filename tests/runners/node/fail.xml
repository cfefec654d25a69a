<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="door" time="0.003780" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="host">
		<testcase name="opens" time="0.001625" classname="test"/>
	</testsuite>
	<testsuite name="latch" time="0.004533" disabled="0" errors="0" tests="2" failures="1" skipped="0" hostname="host">
		<testcase name="holds" time="0.001597" classname="test"/>
		<testcase name="frost" time="0.000777" classname="test" failure="it froze">
			<failure type="testCodeFailure" message="it froze">
[Error [ERR_TEST_FAILURE]: it froze] {
  code: 'ERR_TEST_FAILURE',
  failureType: 'testCodeFailure',
  cause: Error: it froze
      at TestContext.&lt;anonymous> (/checkout/latch.test.js:6:38)
      at Test.runInAsyncScope (node:async_hooks:206:9)
      at Test.run (node:internal/test_runner/test:796:25)
      at Suite.processPendingSubtests (node:internal/test_runner/test:526:18)
      at Test.postRun (node:internal/test_runner/test:889:19)
      at Test.run (node:internal/test_runner/test:835:12)
      at async Promise.all (index 0)
      at async Suite.run (node:internal/test_runner/test:1135:7)
      at async Test.processPendingSubtests (node:internal/test_runner/test:526:7)
}
			</failure>
		</testcase>
	</testsuite>
	<!-- tests 3 -->
	<!-- suites 2 -->
	<!-- pass 2 -->
	<!-- fail 1 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 382.200327 -->
</testsuites>
