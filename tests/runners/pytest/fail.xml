<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="0" failures="1" skipped="0" tests="3" time="0.090" timestamp="2026-12-31T23:08:55.750957+00:00" hostname="host"><testcase classname="tests.test_door" name="test_opens" time="0.001" /><testcase classname="tests.test_latch" name="test_holds" time="0.001" /><testcase classname="tests.test_latch" name="test_frost" time="0.001"><failure message="assert 1 == 2">def test_frost():
&gt;       pass; assert 1 == 2
              ^^^^^^^^^^^^^
E       assert 1 == 2

tests/test_latch.py:5: AssertionError</failure></testcase></testsuite></testsuites>