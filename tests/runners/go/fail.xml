<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="3" failures="1" errors="0" time="0.421828">
	<testsuite tests="1" failures="0" time="0.002000" name="example.com/locker/door" timestamp="2026-12-31T22:55:54Z">
		<properties>
			<property name="go.version" value="go1.19.8 linux/amd64"></property>
		</properties>
		<testcase classname="example.com/locker/door" name="TestOpens" time="0.000000"></testcase>
	</testsuite>
	<testsuite tests="2" failures="1" time="0.003000" name="example.com/locker/latch" timestamp="2026-12-31T22:55:54Z">
		<properties>
			<property name="go.version" value="go1.19.8 linux/amd64"></property>
		</properties>
		<testcase classname="example.com/locker/latch" name="TestFrost" time="0.000000">
			<failure message="Failed" type="">=== RUN   TestFrost&#xA;    latch_test.go:6: it froze&#xA;--- FAIL: TestFrost (0.00s)&#xA;</failure>
		</testcase>
		<testcase classname="example.com/locker/latch" name="TestHolds" time="0.000000"></testcase>
	</testsuite>
</testsuites>