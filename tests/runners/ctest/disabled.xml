<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="2"
	failures="0"
	disabled="1"
	skipped="0"
	hostname=""
	time="0"
	timestamp="2026-12-31T22:55:57"
	>
	<testcase name="door" classname="door" time="0.00215414" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="latch" classname="latch" time="0" status="disabled">
		<system-out>Disabled</system-out>
	</testcase>
</testsuite>
