<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
	<testsuite name="test_door.Door-20261231225513" tests="1" file="test_door.py" time="0.003" timestamp="2026-12-31T22:55:13" failures="0" errors="0" skipped="0">
		<testcase classname="test_door.Door" name="test_opens" time="0.003" timestamp="2026-12-31T22:55:13" file="test_door.py" line="3"/>
	</testsuite>
	<testsuite name="test_latch.Latch-20261231225513" tests="2" file="test_latch.py" time="0.000" timestamp="2026-12-31T22:55:13" failures="0" errors="1" skipped="0">
		<testcase classname="test_latch.Latch" name="test_holds" time="0.000" timestamp="2026-12-31T22:55:13" file="test_latch.py" line="3"/>
		<testcase classname="test_latch.Latch" name="test_thaws" time="0.000" timestamp="2026-12-31T22:55:13" file="test_latch.py" line="4">
			<error type="UnexpectedSuccess" message="Unexpected success: This test was marked as expected failure but passed, please review it"/>
		</testcase>
	</testsuite>
</testsuites>
