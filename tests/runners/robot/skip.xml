<?xml version="1.0" encoding="UTF-8"?>
<robot generator="Robot 7.5.1 (Python 3.11.7 on linux)" generated="2027-01-02T06:02:32.814730" rpa="false" schemaversion="5">
<suite id="s1" name="Tests" source="/checkout/tests">
<suite id="s1-s1" name="Door" source="/checkout/tests/door.robot">
<test id="s1-s1-t1" name="Opens" line="2">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:32.882239" elapsed="0.000435"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:32.881258" elapsed="0.001611"/>
</test>
<status status="PASS" start="2027-01-02T06:02:32.879567" elapsed="0.003743"/>
</suite>
<suite id="s1-s2" name="Latch" source="/checkout/tests/latch.robot">
<test id="s1-s2-t1" name="Holds" line="4">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:32.890188" elapsed="0.000461"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:32.889641" elapsed="0.001182"/>
</test>
<test id="s1-s2-t2" name="Frost" line="6">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:32.891372" elapsed="0.000306"/>
</kw>
<kw name="Skip" owner="BuiltIn">
<msg time="2027-01-02T06:02:32.892205" level="SKIP">no chamber</msg>
<arg>no chamber</arg>
<doc>Stops the current test or task and sets its status to SKIP.</doc>
<status status="SKIP" start="2027-01-02T06:02:32.891825" elapsed="0.000605">no chamber</status>
</kw>
<status status="SKIP" start="2027-01-02T06:02:32.891023" elapsed="0.005932">no chamber</status>
</test>
<status status="PASS" start="2027-01-02T06:02:32.883677" elapsed="0.013761"/>
</suite>
<status status="PASS" start="2027-01-02T06:02:32.815981" elapsed="0.081879"/>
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
