<?xml version="1.0" encoding="UTF-8"?>
<robot generator="Robot 7.5.1 (Python 3.11.7 on linux)" generated="2027-01-02T06:02:32.256440" rpa="false" schemaversion="5">
<suite id="s1" name="Tests" source="/checkout/tests">
<suite id="s1-s1" name="Door" source="/checkout/tests/door.robot">
<test id="s1-s1-t1" name="Opens" line="2">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:32.335154" elapsed="0.000416"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:32.334164" elapsed="0.001591"/>
</test>
<status status="PASS" start="2027-01-02T06:02:32.331020" elapsed="0.005222"/>
</suite>
<suite id="s1-s2" name="Latch" source="/checkout/tests/latch.robot">
<test id="s1-s2-t1" name="Holds" line="4">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:32.338323" elapsed="0.004752"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:32.337934" elapsed="0.005419"/>
</test>
<test id="s1-s2-t2" name="Frost" line="6">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:32.344113" elapsed="0.000434"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:32.343625" elapsed="0.001051"/>
</test>
<status status="PASS" start="2027-01-02T06:02:32.336627" elapsed="0.008319"/>
</suite>
<status status="PASS" start="2027-01-02T06:02:32.257871" elapsed="0.087480"/>
</suite>
<statistics>
<total>
<stat pass="3" fail="0" skip="0">All Tests</stat>
</total>
<tag>
</tag>
<suite>
<stat name="Tests" id="s1" pass="3" fail="0" skip="0">Tests</stat>
<stat name="Door" id="s1-s1" pass="1" fail="0" skip="0">Tests.Door</stat>
<stat name="Latch" id="s1-s2" pass="2" fail="0" skip="0">Tests.Latch</stat>
</suite>
</statistics>
<errors>
</errors>
</robot>
