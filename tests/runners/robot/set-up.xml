<?xml version="1.0" encoding="UTF-8"?>
<robot generator="Robot 7.5.1 (Python 3.11.7 on linux)" generated="2027-01-02T06:02:33.999500" rpa="false" schemaversion="5">
<suite id="s1" name="Tests" source="/checkout/tests">
<suite id="s1-s1" name="Door" source="/checkout/tests/door.robot">
<test id="s1-s1-t1" name="Opens" line="2">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:34.056059" elapsed="0.000533"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:34.055141" elapsed="0.001632"/>
</test>
<status status="PASS" start="2027-01-02T06:02:34.053390" elapsed="0.003784"/>
</suite>
<suite id="s1-s2" name="Latch" source="/checkout/tests/latch.robot">
<kw name="Fail" owner="BuiltIn" type="SETUP">
<msg time="2027-01-02T06:02:34.059316" level="FAIL">no rig</msg>
<arg>no rig</arg>
<doc>Fails the test or task with the given message and optionally alters its tags.</doc>
<status status="FAIL" start="2027-01-02T06:02:34.058752" elapsed="0.000811">no rig</status>
</kw>
<test id="s1-s2-t1" name="Holds" line="4">
<status status="FAIL" start="2027-01-02T06:02:34.059683" elapsed="0.000339">Parent suite setup failed:
no rig</status>
</test>
<test id="s1-s2-t2" name="Frost" line="6">
<status status="FAIL" start="2027-01-02T06:02:34.060185" elapsed="0.000263">Parent suite setup failed:
no rig</status>
</test>
<status status="FAIL" start="2027-01-02T06:02:34.057499" elapsed="0.003270">Suite setup failed:
no rig</status>
</suite>
<status status="FAIL" start="2027-01-02T06:02:34.002941" elapsed="0.058239"/>
</suite>
<statistics>
<total>
<stat pass="1" fail="2" skip="0">All Tests</stat>
</total>
<tag>
</tag>
<suite>
<stat name="Tests" id="s1" pass="1" fail="2" skip="0">Tests</stat>
<stat name="Door" id="s1-s1" pass="1" fail="0" skip="0">Tests.Door</stat>
<stat name="Latch" id="s1-s2" pass="0" fail="2" skip="0">Tests.Latch</stat>
</suite>
</statistics>
<errors>
</errors>
</robot>
