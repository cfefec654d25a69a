<?xml version="1.0" encoding="UTF-8"?>
<robot generator="Robot 7.5.1 (Python 3.11.7 on linux)" generated="2027-01-02T06:02:33.390038" rpa="false" schemaversion="5">
<suite id="s1" name="Tests" source="/checkout/tests">
<suite id="s1-s1" name="Door" source="/checkout/tests/door.robot">
<test id="s1-s1-t1" name="Opens" line="2">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:33.462437" elapsed="0.000471"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:33.461367" elapsed="0.001738"/>
</test>
<status status="PASS" start="2027-01-02T06:02:33.455449" elapsed="0.008100"/>
</suite>
<suite id="s1-s2" name="Latch" source="/checkout/tests/latch.robot">
<test id="s1-s2-t1" name="Holds" line="4">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:33.470702" elapsed="0.000399"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:33.470127" elapsed="0.001145"/>
</test>
<test id="s1-s2-t2" name="Frost" line="6">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:33.471828" elapsed="0.000335"/>
</kw>
<kw name="Fail" owner="BuiltIn">
<msg time="2027-01-02T06:02:33.474450" level="FAIL">it froze</msg>
<arg>it froze</arg>
<doc>Fails the test or task with the given message and optionally alters its tags.</doc>
<status status="FAIL" start="2027-01-02T06:02:33.472332" elapsed="0.002377">it froze</status>
</kw>
<status status="FAIL" start="2027-01-02T06:02:33.471463" elapsed="0.003492">it froze</status>
</test>
<status status="FAIL" start="2027-01-02T06:02:33.463942" elapsed="0.011372"/>
</suite>
<status status="FAIL" start="2027-01-02T06:02:33.391940" elapsed="0.083795"/>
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
</errors>
</robot>
