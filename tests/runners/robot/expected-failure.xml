<?xml version="1.0" encoding="UTF-8"?>
<robot generator="Robot 7.5.1 (Python 3.11.7 on linux)" generated="2027-01-02T06:02:36.798870" rpa="false" schemaversion="5">
<suite id="s1" name="Tests" source="/checkout/tests">
<suite id="s1-s1" name="Door" source="/checkout/tests/door.robot">
<test id="s1-s1-t1" name="Opens" line="2">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:36.824345" elapsed="0.000384"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:36.823691" elapsed="0.001184"/>
</test>
<status status="PASS" start="2027-01-02T06:02:36.822467" elapsed="0.002741"/>
</suite>
<suite id="s1-s2" name="Latch" source="/checkout/tests/latch.robot">
<test id="s1-s2-t1" name="Holds" line="4">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:36.826848" elapsed="0.000246"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:36.826528" elapsed="0.000667"/>
</test>
<test id="s1-s2-t2" name="Frost" line="6">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:36.827562" elapsed="0.000195"/>
</kw>
<kw name="Fail" owner="BuiltIn">
<msg time="2027-01-02T06:02:36.828152" level="FAIL">it froze</msg>
<arg>it froze</arg>
<doc>Fails the test or task with the given message and optionally alters its tags.</doc>
<status status="FAIL" start="2027-01-02T06:02:36.827862" elapsed="0.000499">it froze</status>
</kw>
<tag>robot:skip-on-failure</tag>
<status status="SKIP" start="2027-01-02T06:02:36.827315" elapsed="0.001371">Failed test skipped using 'robot:skip-on-failure' tag.

Original failure:
it froze</status>
</test>
<status status="PASS" start="2027-01-02T06:02:36.825443" elapsed="0.003553"/>
</suite>
<status status="PASS" start="2027-01-02T06:02:36.799812" elapsed="0.029577"/>
</suite>
<statistics>
<total>
<stat pass="2" fail="0" skip="1">All Tests</stat>
</total>
<tag>
</tag>
<suite>
<stat name="Tests" id="s1" pass="2" fail="0" skip="1">Tests</stat>
<stat name="Door" id="s1-s1" pass="1" fail="0" skip="0">Tests.Door</stat>
<stat name="Latch" id="s1-s2" pass="1" fail="0" skip="1">Tests.Latch</stat>
</suite>
</statistics>
<errors>
</errors>
</robot>
