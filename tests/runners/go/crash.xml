<?xml version="1.0" encoding="UTF-8"?>
<testsuites tests="3" failures="1" errors="0" time="0.440485">
	<testsuite tests="1" failures="0" time="0.003000" name="example.com/locker/door" timestamp="2026-12-31T22:55:55Z">
		<properties>
			<property name="go.version" value="go1.19.8 linux/amd64"></property>
		</properties>
		<testcase classname="example.com/locker/door" name="TestOpens" time="0.000000"></testcase>
	</testsuite>
	<testsuite tests="2" failures="1" time="0.004000" name="example.com/locker/latch" timestamp="2026-12-31T22:55:55Z">
		<properties>
			<property name="go.version" value="go1.19.8 linux/amd64"></property>
		</properties>
		<testcase classname="example.com/locker/latch" name="TestFrost" time="-0.000000">
			<failure message="Failed" type="">=== RUN   TestFrost&#xA;panic: it froze&#xA;&#xA;goroutine 8 [running]:&#xA;example.com/locker/latch.TestFrost.func1()&#xA;&#x9;/checkout/latch/latch_test.go:6 +0x2a&#xA;created by example.com/locker/latch.TestFrost&#xA;&#x9;/checkout/latch/latch_test.go:6 +0x4a&#xA;</failure>
		</testcase>
		<testcase classname="example.com/locker/latch" name="TestHolds" time="0.000000"></testcase>
	</testsuite>
</testsuites>