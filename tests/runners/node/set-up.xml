<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="door" time="0.003717" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="host">
		<testcase name="opens" time="0.001643" classname="test"/>
	</testsuite>
	<testsuite name="latch" time="0.002512" disabled="0" errors="0" tests="2" failures="2" skipped="0" hostname="host">
		<testcase name="holds" time="0.000000" classname="test" failure="test did not finish before its parent and was cancelled">
			<failure type="cancelledByParent" message="test did not finish before its parent and was cancelled">
[Error [ERR_TEST_FAILURE]: test did not finish before its parent and was cancelled] { code: 'ERR_TEST_FAILURE', failureType: 'cancelledByParent', cause: 'test did not finish before its parent and was cancelled' }
			</failure>
		</testcase>
		<testcase name="frost" time="0.000000" classname="test" failure="test did not finish before its parent and was cancelled">
			<failure type="cancelledByParent" message="test did not finish before its parent and was cancelled">
[Error [ERR_TEST_FAILURE]: test did not finish before its parent and was cancelled] { code: 'ERR_TEST_FAILURE', failureType: 'cancelledByParent', cause: 'test did not finish before its parent and was cancelled' }
			</failure>
		</testcase>
	</testsuite>
	<!-- tests 3 -->
	<!-- suites 2 -->
	<!-- pass 1 -->
	<!-- fail 0 -->
	<!-- cancelled 2 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 367.361021 -->
</testsuites>
