<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="door" time="0.003448" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="host">
		<testcase name="opens" time="0.001574" classname="test"/>
	</testsuite>
	<testcase name="/checkout/latch.test.js" time="0.159430" classname="test" failure="test failed">
		<failure type="testCodeFailure" message="test failed">
[Error: test failed] { code: 'ERR_TEST_FAILURE', failureType: 'testCodeFailure', cause: 'test failed', exitCode: null, signal: 'SIGABRT' }
		</failure>
	</testcase>
	<!-- tests 2 -->
	<!-- suites 1 -->
	<!-- pass 1 -->
	<!-- fail 1 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 351.897276 -->
</testsuites>
