<?xml version="1.0" encoding="utf-8"?>
<testsuites>
 <testsuite name="pytest">
  <properties><property name="board" value="arm"/></properties>
  <testcase classname="tests.test_latch" name="test_opens_requested_door" time="0.020"><properties><property name="verifies" value="SW-1"/></properties></testcase>
  <testcase classname="tests.test_latch" name="test_leaves_others_shut" time="0.018"><properties><property name="verifies" value="SW-1"/></properties></testcase>
  <testcase classname="tests.test_tamper" name="test_forced_door_raises_alarm" time="0.024"><properties><property name="verifies" value="SW-3"/></properties><failure message="assert 'door_opened' == 'door_forced'"/></testcase>
  <testcase classname="tests.test_tamper" name="test_service_key_raises_none" time="0.023"><properties><property name="verifies" value="SW-3"/></properties></testcase>
  <testcase classname="tests.test_frost" name="test_retries_twice" time="0.013"><properties><property name="verifies" value="SW-5"/></properties></testcase>
  <testcase classname="tests.test_frost" name="test_in_climate_chamber" time="0.018"><skipped message="No chamber is attached."/></testcase>
  <testcase classname="tests.test_codes" name="test_single_use" time="0.010"><properties><property name="verifies" value="SW-2"/></properties></testcase>
  <testcase classname="tests.test_codes" name="test_expiry" time="0.060"><properties><property name="verifies" value="SW-2"/></properties></testcase>
  <testcase classname="tests.test_allocation" name="test_smallest_fit[S]" time="0.015"><properties><property name="verifies" value="SW-4"/></properties></testcase>
  <testcase classname="tests.test_allocation" name="test_smallest_fit[XL]" time="0.016"><properties><property name="verifies" value="SW-4"/></properties></testcase>
  <testcase classname="tests.test_scans" name="test_second_scan_refused" time="0.019"><properties><property name="verifies" value="SW-6"/></properties></testcase>
 </testsuite>
 <testsuite name="pytest">
  <properties><property name="board" value="x86"/></properties>
  <testcase classname="tests.test_latch" name="test_opens_requested_door" time="0.010"><properties><property name="verifies" value="SW-1"/></properties></testcase>
  <testcase classname="tests.test_latch" name="test_leaves_others_shut" time="0.009"><properties><property name="verifies" value="SW-1"/></properties></testcase>
  <testcase classname="tests.test_tamper" name="test_forced_door_raises_alarm" time="0.012"><properties><property name="verifies" value="SW-3"/></properties></testcase>
  <testcase classname="tests.test_tamper" name="test_service_key_raises_none" time="0.011"><properties><property name="verifies" value="SW-3"/></properties></testcase>
  <testcase classname="tests.test_frost" name="test_retries_twice" time="0.006"><properties><property name="verifies" value="SW-5"/></properties></testcase>
  <testcase classname="tests.test_frost" name="test_in_climate_chamber" time="0.009"><skipped message="No chamber is attached."/></testcase>
  <testcase classname="tests.test_codes" name="test_single_use" time="0.005"><properties><property name="verifies" value="SW-2"/></properties></testcase>
  <testcase classname="tests.test_codes" name="test_expiry" time="0.030"><properties><property name="verifies" value="SW-2"/></properties></testcase>
  <testcase classname="tests.test_allocation" name="test_smallest_fit[S]" time="0.007"><properties><property name="verifies" value="SW-4"/></properties></testcase>
  <testcase classname="tests.test_allocation" name="test_smallest_fit[XL]" time="0.008"><properties><property name="verifies" value="SW-4"/></properties></testcase>
  <testcase classname="tests.test_scans" name="test_second_scan_refused" time="0.009"><properties><property name="verifies" value="SW-6"/></properties><skipped message="No scanner is attached."/></testcase>
 </testsuite>
</testsuites>
