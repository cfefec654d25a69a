<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="door" time="0.003437" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="host">
		<testcase name="opens" time="0.001626" classname="test"/>
	</testsuite>
	<testsuite name="latch" time="0.004189" disabled="0" errors="0" tests="2" failures="0" skipped="0" hostname="host">
		<testcase name="holds" time="0.001762" classname="test"/>
		<testcase name="frost" time="0.000261" classname="test"/>
	</testsuite>
	<!-- tests 3 -->
	<!-- suites 2 -->
	<!-- pass 3 -->
	<!-- fail 0 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 0 -->
	<!-- duration_ms 363.961238 -->
</testsuites>
