<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
	<testsuite name="test_door.Door-20261231225512" tests="1" file="test_door.py" time="0.005" timestamp="2026-12-31T22:55:12" failures="0" errors="0" skipped="0">
		<testcase classname="test_door.Door" name="test_opens" time="0.005" timestamp="2026-12-31T22:55:12" file="test_door.py" line="3"/>
	</testsuite>
	<testsuite name="unittest.loader._FailedTest-20261231225512" tests="1" file="unittest/loader.py" time="0.001" timestamp="2026-12-31T22:55:12" failures="0" errors="1" skipped="0">
		<testcase classname="unittest.loader._FailedTest" name="test_latch" time="0.001" timestamp="2026-12-31T22:55:12" file="/installed/python3.11/unittest/loader.py" line="33">
			<error type="ImportError" message="Failed to import test module: test_latch
Traceback (most recent call last):
  File &quot;/installed/python3.11/unittest/loader.py&quot;, line 419, in _find_test_path
    module = self._get_module_from_name(name)
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File &quot;/installed/python3.11/unittest/loader.py&quot;, line 362, in _get_module_from_name
    __import__(name)
  File &quot;/checkout/test_latch.py&quot;, line 2, in &lt;module&gt;
    class Latch(unittest.TestCase):
  File &quot;/checkout/test_latch.py&quot;, line 4, in Latch
    import not_installed
ModuleNotFoundError: No module named 'not_installed'
"><![CDATA[ImportError: Failed to import test module: test_latch
Traceback (most recent call last):
  File "/installed/python3.11/unittest/loader.py", line 419, in _find_test_path
    module = self._get_module_from_name(name)
             ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/installed/python3.11/unittest/loader.py", line 362, in _get_module_from_name
    __import__(name)
  File "/checkout/test_latch.py", line 2, in <module>
    class Latch(unittest.TestCase):
  File "/checkout/test_latch.py", line 4, in Latch
    import not_installed
ModuleNotFoundError: No module named 'not_installed'

]]></error>
		</testcase>
	</testsuite>
</testsuites>
