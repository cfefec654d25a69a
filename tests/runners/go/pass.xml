<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="3" failures="0" errors="0" time="2.331568">
	<testsuite tests="1" failures="0" time="0.003000" name="example.com/locker/door" timestamp="2026-12-31T22:55:51Z">
		<properties>
			<property name="go.version" value="go1.19.8 linux/amd64"></property>
		</properties>
		<testcase classname="example.com/locker/door" name="TestOpens" time="0.000000"></testcase>
	</testsuite>
	<testsuite tests="2" failures="0" time="0.003000" name="example.com/locker/latch" timestamp="2026-12-31T22:55:51Z">
		<properties>
			<property name="go.version" value="go1.19.8 linux/amd64"></property>
		</properties>
		<testcase classname="example.com/locker/latch" name="TestHolds" time="0.000000"></testcase>
		<testcase classname="example.com/locker/latch" name="TestFrost" time="0.000000"></testcase>
	</testsuite>
</testsuites>