<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="(empty)"
	tests="3"
	failures="1"
	disabled="0"
	skipped="1"
	hostname=""
	time="0"
	timestamp="2026-12-31T22:55:57"
	>
	<testcase name="door" classname="door" time="0.00174687" status="run">
		<system-out></system-out>
	</testcase>
	<testcase name="latch" classname="latch" time="0" status="notrun">
		<skipped message="Fixture dependency failed"/>
		<system-out>Failed test dependencies: rig</system-out>
	</testcase>
	<testcase name="rig" classname="rig" time="0.00209241" status="fail">
		<failure message=""/>
		<system-out></system-out>
	</testcase>
</testsuite>
