<?xml version="1.0" encoding="UTF-8"?>
<robot generator="Robot 7.5.1 (Python 3.11.7 on linux)" generated="2027-01-02T06:02:35.149352" rpa="false" schemaversion="5">
<suite id="s1" name="Tests" source="/checkout/tests">
<suite id="s1-s1" name="Door" source="/checkout/tests/door.robot">
<test id="s1-s1-t1" name="Opens" line="2">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:35.209447" elapsed="0.000363"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:35.208449" elapsed="0.001542"/>
</test>
<status status="PASS" start="2027-01-02T06:02:35.206872" elapsed="0.003541"/>
</suite>
<suite id="s1-s2" name="Latch" source="/checkout/tests/latch.robot">
<test id="s1-s2-t1" name="Holds" line="4">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:35.212568" elapsed="0.000285"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:35.212128" elapsed="0.000836"/>
</test>
<test id="s1-s2-t2" name="Frost" line="6">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:35.213412" elapsed="0.000256"/>
</kw>
<kw name="Cool The Chamber">
<msg time="2027-01-02T06:02:35.214605" level="FAIL">No keyword with name 'Cool The Chamber' found.</msg>
<status status="FAIL" start="2027-01-02T06:02:35.214561" elapsed="0.000102">No keyword with name 'Cool The Chamber' found.</status>
</kw>
<status status="FAIL" start="2027-01-02T06:02:35.213120" elapsed="0.001693">No keyword with name 'Cool The Chamber' found.</status>
</test>
<status status="FAIL" start="2027-01-02T06:02:35.210750" elapsed="0.004290"/>
</suite>
<status status="FAIL" start="2027-01-02T06:02:35.150911" elapsed="0.064465"/>
</suite>
<statistics>
<total>
<stat pass="2" fail="1" skip="0">All Tests</stat>
</total>
<tag>
</tag>
<suite>
<stat name="Tests" id="s1" pass="2" fail="1" skip="0">Tests</stat>
<stat name="Door" id="s1-s1" pass="1" fail="0" skip="0">Tests.Door</stat>
<stat name="Latch" id="s1-s2" pass="1" fail="1" skip="0">Tests.Latch</stat>
</suite>
</statistics>
<errors>
<msg time="2027-01-02T06:02:35.211841" level="ERROR">Error in file '/checkout/tests/latch.robot' on line 2: Resource file 'chamber.resource' does not exist.</msg>
</errors>
</robot>
