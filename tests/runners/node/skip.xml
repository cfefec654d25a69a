<?xml version="1.0" encoding="utf-8"?>
<testsuites>
	<testsuite name="door" time="0.003421" disabled="0" errors="0" tests="1" failures="0" skipped="0" hostname="host">
		<testcase name="opens" time="0.001642" classname="test"/>
	</testsuite>
	<testsuite name="latch" time="0.003778" disabled="0" errors="0" tests="3" failures="0" skipped="1" hostname="host">
		<testcase name="holds" time="0.001340" classname="test"/>
		<testcase name="chamber" time="0.000188" classname="test">
			<skipped type="skipped" message="true"/>
		</testcase>
		<testcase name="frost" time="0.000306" classname="test"/>
	</testsuite>
	<!-- tests 4 -->
	<!-- suites 2 -->
	<!-- pass 3 -->
	<!-- fail 0 -->
	<!-- cancelled 0 -->
	<!-- skipped 1 -->
	<!-- todo 0 -->
	<!-- duration_ms 356.604588 -->
</testsuites>
