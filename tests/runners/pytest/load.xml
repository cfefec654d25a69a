<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="1" failures="0" skipped="0" tests="1" time="0.259" timestamp="2026-12-31T23:08:57.528843+00:00" hostname="host"><testcase classname="" name="tests.test_latch" time="0.000"><error message="collection failure">ImportError while importing test module '/checkout/tests/test_latch.py'.
Hint: make sure your test modules/packages have valid Python names.
Traceback:
/installed/python3.11/importlib/__init__.py:126: in import_module
    return _bootstrap._gcd_import(name[level:], package, level)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
tests/test_latch.py:3: in &lt;module&gt;
    import not_installed
E   ModuleNotFoundError: No module named 'not_installed'</error></testcase></testsuite></testsuites>