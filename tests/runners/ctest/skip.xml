<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="2"
	failures="0"
	disabled="0"
	skipped="1"
	hostname=""
	time="0"
	timestamp="2026-12-31T22:55:57"
	>
	<testcase name="door" classname="door" time="0.00191007" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="latch" classname="latch" time="0.00179125" status="notrun">
		<skipped message="SKIP_RETURN_CODE=77"/>
		<system-out></system-out>
	</testcase>
</testsuite>
