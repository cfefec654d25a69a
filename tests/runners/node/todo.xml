<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="door" time="0.002952" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="host">
		<testcase name="opens" time="0.001383" classname="test"/>
	</testsuite>
	<testsuite name="latch" time="0.002871" disabled="0" errors="0" tests="3" failures="0" skipped="1" hostname="host">
		<testcase name="holds" time="0.001018" classname="test"/>
		<testcase name="chamber" time="0.000139" classname="test">
			<skipped type="todo" message="true"/>
		</testcase>
		<testcase name="frost" time="0.000237" classname="test"/>
	</testsuite>
	<!-- tests 4 -->
	<!-- suites 2 -->
	<!-- pass 3 -->
	<!-- fail 0 -->
	<!-- cancelled 0 -->
	<!-- skipped 0 -->
	<!-- todo 1 -->
	<!-- duration_ms 350.417998 -->
</testsuites>
