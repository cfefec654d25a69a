<?xml version="1.0" encoding="utf-8"?>
<testsuites>
 <testsuite name="pytest">
  <testcase classname="tests.test_latch" name="test_opens_requested_door" time="0.020"/>
  <testcase classname="tests.test_latch" name="test_leaves_others_shut" time="0.018"/>
  <testcase classname="tests.test_tamper" name="test_forced_door_raises_alarm" time="0.024"><failure message="assert 'door_opened' == 'door_forced'"/></testcase>
  <testcase classname="tests.test_tamper" name="test_service_key_raises_none" time="0.023"/>
  <testcase classname="tests.test_frost" name="test_retries_twice" time="0.013"/>
  <testcase classname="tests.test_frost" name="test_in_climate_chamber" time="0.018"><skipped message="No chamber is attached."/></testcase>
  <testcase classname="tests.test_codes" name="test_single_use" time="0.010"/>
  <testcase classname="tests.test_codes" name="test_expiry" time="0.06"/>
  <testcase classname="tests.test_allocation" name="test_smallest_fit[S]" time="0.015"/>
  <testcase classname="tests.test_allocation" name="test_smallest_fit[XL]" time="0.016"/>
  <testcase classname="tests.test_scans" name="test_second_scan_refused" time="0.019"/>
 </testsuite>
</testsuites>
