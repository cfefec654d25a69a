<?xml version="1.0" encoding="UTF-8"?>
<robot generator="Robot 7.5.1 (Python 3.11.7 on linux)" generated="2027-01-02T06:02:34.533618" rpa="false" schemaversion="5">
<suite id="s1" name="Tests" source="/checkout/tests">
<suite id="s1-s1" name="Door" source="/checkout/tests/door.robot">
<test id="s1-s1-t1" name="Opens" line="2">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:34.571968" elapsed="0.000377"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:34.571050" elapsed="0.001531"/>
</test>
<status status="PASS" start="2027-01-02T06:02:34.569487" elapsed="0.003494"/>
</suite>
<suite id="s1-s2" name="Latch" source="/checkout/tests/latch.robot">
<test id="s1-s2-t1" name="Holds" line="4">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:34.574641" elapsed="0.000266"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:34.574315" elapsed="0.000703"/>
</test>
<test id="s1-s2-t2" name="Frost" line="6">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:34.575510" elapsed="0.000222"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:34.575164" elapsed="0.000651"/>
</test>
<kw name="Fail" owner="BuiltIn" type="TEARDOWN">
<msg time="2027-01-02T06:02:34.576617" level="FAIL">no rig</msg>
<arg>no rig</arg>
<doc>Fails the test or task with the given message and optionally alters its tags.</doc>
<status status="FAIL" start="2027-01-02T06:02:34.576173" elapsed="0.000646">no rig</status>
</kw>
<status status="FAIL" start="2027-01-02T06:02:34.573313" elapsed="0.003580">Suite teardown failed:
no rig</status>
</suite>
<status status="FAIL" start="2027-01-02T06:02:34.535995" elapsed="0.041324"/>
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
