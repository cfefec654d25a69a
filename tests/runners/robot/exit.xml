<?xml version="1.0" encoding="UTF-8"?>
<robot generator="Robot 7.5.1 (Python 3.11.7 on linux)" generated="2027-01-02T06:02:37.100424" rpa="false" schemaversion="5">
<suite id="s1" name="Tests" source="/checkout/tests">
<suite id="s1-s1" name="Door" source="/checkout/tests/door.robot">
<test id="s1-s1-t1" name="Opens" line="2">
<kw name="Fatal Error" owner="BuiltIn">
<msg time="2027-01-02T06:02:37.126269" level="FAIL">the rig is gone</msg>
<arg>the rig is gone</arg>
<doc>Stops the whole execution.</doc>
<status status="FAIL" start="2027-01-02T06:02:37.125818" elapsed="0.000637">the rig is gone</status>
</kw>
<status status="FAIL" start="2027-01-02T06:02:37.125169" elapsed="0.001481">the rig is gone</status>
</test>
<status status="FAIL" start="2027-01-02T06:02:37.123930" elapsed="0.003074"/>
</suite>
<suite id="s1-s2" name="Latch" source="/checkout/tests/latch.robot">
<test id="s1-s2-t1" name="Holds" line="4">
<tag>robot:exit</tag>
<status status="FAIL" start="2027-01-02T06:02:37.127465" elapsed="0.000233">Test execution stopped due to a fatal error.</status>
</test>
<test id="s1-s2-t2" name="Frost" line="6">
<tag>robot:exit</tag>
<status status="FAIL" start="2027-01-02T06:02:37.127798" elapsed="0.000150">Test execution stopped due to a fatal error.</status>
</test>
<status status="FAIL" start="2027-01-02T06:02:37.127223" elapsed="0.000875"/>
</suite>
<status status="FAIL" start="2027-01-02T06:02:37.101503" elapsed="0.026826"/>
</suite>
<statistics>
<total>
<stat pass="0" fail="3" skip="0">All Tests</stat>
</total>
<tag>
<stat info="combined" combined="NOT robot:exit" pass="0" fail="1" skip="0">NOT robot:exit</stat>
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
