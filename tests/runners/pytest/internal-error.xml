<?xml version="1.0" encoding="utf-8"?><testsuites name="pytest tests"><testsuite name="pytest" errors="1" failures="0" skipped="0" tests="3" time="0.038" timestamp="2026-12-31T23:09:00.793759+00:00" hostname="host"><testcase classname="tests.test_door" name="test_opens" time="0.000" /><testcase classname="tests.test_latch" name="test_holds" time="0.000" /><testcase classname="pytest" name="internal" time="0.000"><error message="internal error">Traceback (most recent call last):
  File "/installed/site-packages/_pytest/main.py", line 333, in wrap_session
    session.exitstatus = doit(config, session) or 0
                         ^^^^^^^^^^^^^^^^^^^^^
  File "/installed/site-packages/_pytest/main.py", line 387, in _main
    config.hook.pytest_runtestloop(session=session)
  File "/installed/site-packages/pluggy/_caller.py", line 197, in __call__
    return self._hookexec(
           ^^^^^^^^^^^^^^^
  File "/installed/site-packages/pluggy/_manager.py", line 183, in _hookexec
    return self._inner_hookexec(hook_name, methods, kwargs, firstresult)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/installed/site-packages/pluggy/_execution.py", line 195, in _multicall
    raise exception
  File "/installed/site-packages/pluggy/_execution.py", line 167, in _multicall
    teardown.throw(exception)
  File "/installed/site-packages/_pytest/logging.py", line 829, in pytest_runtestloop
    return (yield)  # Run all the tests.
            ^^^^^
  File "/installed/site-packages/pluggy/_execution.py", line 167, in _multicall
    teardown.throw(exception)
  File "/installed/site-packages/_pytest/terminal.py", line 723, in pytest_runtestloop
    result = yield
             ^^^^^
  File "/installed/site-packages/pluggy/_execution.py", line 147, in _multicall
    res = hook_impl.function(*args)
          ^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/installed/site-packages/_pytest/main.py", line 411, in pytest_runtestloop
    item.config.hook.pytest_runtest_protocol(item=item, nextitem=nextitem)
  File "/installed/site-packages/pluggy/_caller.py", line 197, in __call__
    return self._hookexec(
           ^^^^^^^^^^^^^^^
  File "/installed/site-packages/pluggy/_manager.py", line 183, in _hookexec
    return self._inner_hookexec(hook_name, methods, kwargs, firstresult)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/installed/site-packages/pluggy/_execution.py", line 195, in _multicall
    raise exception
  File "/installed/site-packages/pluggy/_execution.py", line 167, in _multicall
    teardown.throw(exception)
  File "/installed/site-packages/_pytest/warnings.py", line 75, in pytest_runtest_protocol
    return (yield)
            ^^^^^
  File "/installed/site-packages/pluggy/_execution.py", line 167, in _multicall
    teardown.throw(exception)
  File "/installed/site-packages/_pytest/assertion/__init__.py", line 212, in pytest_runtest_protocol
    return (yield)
            ^^^^^
  File "/installed/site-packages/pluggy/_execution.py", line 167, in _multicall
    teardown.throw(exception)
  File "/installed/site-packages/_pytest/unittest.py", line 610, in pytest_runtest_protocol
    return (yield)
            ^^^^^
  File "/installed/site-packages/pluggy/_execution.py", line 167, in _multicall
    teardown.throw(exception)
  File "/installed/site-packages/_pytest/faulthandler.py", line 102, in pytest_runtest_protocol
    return (yield)
            ^^^^^
  File "/installed/site-packages/pluggy/_execution.py", line 147, in _multicall
    res = hook_impl.function(*args)
          ^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/installed/site-packages/_pytest/runner.py", line 117, in pytest_runtest_protocol
    ihook.pytest_runtest_logstart(nodeid=item.nodeid, location=item.location)
  File "/installed/site-packages/pluggy/_caller.py", line 197, in __call__
    return self._hookexec(
           ^^^^^^^^^^^^^^^
  File "/installed/site-packages/pluggy/_manager.py", line 183, in _hookexec
    return self._inner_hookexec(hook_name, methods, kwargs, firstresult)
           ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/installed/site-packages/pluggy/_execution.py", line 195, in _multicall
    raise exception
  File "/installed/site-packages/pluggy/_execution.py", line 147, in _multicall
    res = hook_impl.function(*args)
          ^^^^^^^^^^^^^^^^^^^^^^^^^
  File "/checkout/conftest.py", line 2, in pytest_runtest_logstart
    if 'frost' in nodeid: raise RuntimeError('no rig')
                          ^^^^^^^^^^^^^^^^^^^^^^^^^^^^
RuntimeError: no rig</error></testcase></testsuite></testsuites>