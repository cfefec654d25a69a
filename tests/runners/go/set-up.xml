<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="1" failures="1" errors="0" time="0.453609">
	<testsuite tests="1" failures="0" time="0.003000" name="example.com/locker/door" timestamp="2026-12-31T22:55:54Z">
		<properties>
			<property name="go.version" value="go1.19.8 linux/amd64"></property>
		</properties>
		<testcase classname="example.com/locker/door" name="TestOpens" time="0.000000"></testcase>
	</testsuite>
	<testsuite tests="0" failures="0" time="0.002000" name="example.com/locker/latch" timestamp="2026-12-31T22:55:54Z">
		<properties>
			<property name="go.version" value="go1.19.8 linux/amd64"></property>
		</properties>
		<testcase classname="" name="TestMain" time="0.000000">
			<failure message="Failed" type="">exit status 1&#xA;FAIL&#x9;example.com/locker/latch&#x9;0.002s&#xA;</failure>
		</testcase>
	</testsuite>
</testsuites>