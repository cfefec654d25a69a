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
	<testcase name="door" classname="door" time="0.00201502" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="latch" classname="latch" time="0" status="notrun">
		<skipped message="Unable to find executable"/>
		<system-out>Unable to find executable: not_built</system-out>
	</testcase>
</testsuite>
