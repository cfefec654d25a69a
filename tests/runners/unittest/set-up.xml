<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
	<testsuite name="test_door.Door-20261231225512" tests="1" file="test_door.py" time="0.005" timestamp="2026-12-31T22:55:12" failures="0" errors="0" skipped="0">
		<testcase classname="test_door.Door" name="test_opens" time="0.005" timestamp="2026-12-31T22:55:12" file="test_door.py" line="3"/>
	</testsuite>
	<testsuite name="unittest.suite._ErrorHolder-20261231225512" tests="1" file="unittest/suite.py" time="0.000" timestamp="0001-01-01T00:00:00" failures="0" errors="1" skipped="0">
		<testcase classname="" name="setUpClass (test_latch.Latch)" time="0.000" timestamp="0001-01-01T00:00:00" file="test_door.py" line="3">
			<error type="RuntimeError" message="no rig"><![CDATA[Traceback (most recent call last):
  File "/checkout/test_latch.py", line 5, in setUpClass
    def setUpClass(cls): raise RuntimeError('no rig')
                         ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
RuntimeError: no rig
]]></error>
		</testcase>
	</testsuite>
</testsuites>
