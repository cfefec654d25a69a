<?xml version="1.0" encoding="UTF-8"?>
<robot generator="Robot 7.5.1 (Python 3.11.7 on linux)" generated="2027-01-02T06:02:37.418914" rpa="false" schemaversion="5">
<suite id="s1" name="Tests" source="/checkout/tests">
<suite id="s1-s1" name="Door" source="/checkout/tests/door.robot">
<test id="s1-s1-t1" name="Opens" line="2">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:37.446983" elapsed="0.000334"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:37.446198" elapsed="0.001281"/>
</test>
<status status="PASS" start="2027-01-02T06:02:37.444878" elapsed="0.002949"/>
</suite>
<suite id="s1-s2" name="Latch" source="/checkout/tests/latch.robot">
<test id="s1-s2-t1" name="Holds" line="4">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:37.449520" elapsed="0.000252"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:37.449195" elapsed="0.000670"/>
</test>
<test id="s1-s2-t2" name="Frost" line="6">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:37.450224" elapsed="0.000216"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:37.449986" elapsed="0.000527"/>
</test>
<status status="PASS" start="2027-01-02T06:02:37.448063" elapsed="0.002635"/>
</suite>
<kw name="Fail" owner="BuiltIn" type="TEARDOWN">
<msg time="2027-01-02T06:02:37.451403" level="FAIL">no rig</msg>
<arg>no rig</arg>
<doc>Fails the test or task with the given message and optionally alters its tags.</doc>
<status status="FAIL" start="2027-01-02T06:02:37.451064" elapsed="0.000506">no rig</status>
</kw>
<status status="FAIL" start="2027-01-02T06:02:37.420091" elapsed="0.031556">Suite teardown failed:
no rig</status>
</suite>
<statistics>
<total>
<stat pass="0" fail="3" skip="0">All Tests</stat>
</total>
<tag>
</tag>
<suite>
<stat name="Tests" id="s1" pass="0" fail="3" skip="0">Tests</stat>
<stat name="Door" id="s1-s1" pass="0" fail="1" skip="0">Tests.Door</stat>
<stat name="Latch" id="s1-s2" pass="0" fail="2" skip="0">Tests.Latch</stat>
</suite>
</statistics>
<errors>
</errors>
</robot>
