<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="2"
	failures="1"
	disabled="0"
	skipped="0"
	hostname=""
	time="0"
	timestamp="2026-12-31T22:55:57"
	>
	<testcase name="door" classname="door" time="0.00213741" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="latch" classname="latch" time="0.00189739" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
</testsuite>
