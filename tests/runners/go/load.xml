<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="1" failures="0" errors="1" time="0.304290">
	<testsuite tests="1" failures="0" time="0.002000" name="example.com/locker/door" timestamp="2026-12-31T22:55:55Z">
		<properties>
			<property name="go.version" value="go1.19.8 linux/amd64"></property>
		</properties>
		<testcase classname="example.com/locker/door" name="TestOpens" time="0.000000"></testcase>
	</testsuite>
</testsuites>