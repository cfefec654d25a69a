<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="1" failures="0" skipped="0" tests="3" time="0.088" timestamp="2026-12-31T23:08:56.937255+00:00" hostname="host"><testcase classname="tests.test_door" name="test_opens" time="0.001" /><testcase classname="tests.test_latch" name="test_holds" time="0.001" /><testcase classname="tests.test_latch" name="test_frost" time="0.001"><error message="failed on teardown with &quot;RuntimeError: no rig&quot;">&gt;   def teardown_module(): raise RuntimeError('no rig')
                           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
E   RuntimeError: no rig

tests/test_latch.py:3: RuntimeError</error></testcase></testsuite></testsuites>