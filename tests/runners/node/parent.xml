<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="door" time="0.003795" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="host">
		<testcase name="opens" time="0.001693" classname="test"/>
	</testsuite>
	<testsuite name="latch" time="0.003326" disabled="0" errors="0" tests="2" failures="0" skipped="0" hostname="host">
		<testcase name="holds" time="0.001060" classname="test"/>
		<testsuite name="frost" time="0.000872" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="host">
			<testcase name="inner" time="0.000193" classname="test"/>
		</testsuite>
	</testsuite>
	<!-- tests 4 -->
	<!-- suites 2 -->
	<!-- pass 3 -->
	<!-- fail 1 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 354.946754 -->
</testsuites>
