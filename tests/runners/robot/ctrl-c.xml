<?xml version="1.0" encoding="UTF-8"?>
<robot generator="Robot 7.5.1 (Python 3.11.7 on linux)" generated="2027-01-02T06:02:36.023009" rpa="false" schemaversion="5">
<suite id="s1" name="Tests" source="/checkout/tests">
<suite id="s1-s1" name="Door" source="/checkout/tests/door.robot">
<test id="s1-s1-t1" name="Opens" line="2">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:36.065498" elapsed="0.000455"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:36.064306" elapsed="0.001923"/>
</test>
<status status="PASS" start="2027-01-02T06:02:36.062016" elapsed="0.004719"/>
</suite>
<suite id="s1-s2" name="Latch" source="/checkout/tests/latch.robot">
<test id="s1-s2-t1" name="Holds" line="4">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:36.069371" elapsed="0.000441"/>
</kw>
<status status="PASS" start="2027-01-02T06:02:36.068823" elapsed="0.001176"/>
</test>
<test id="s1-s2-t2" name="Frost" line="6">
<kw name="No Operation" owner="BuiltIn">
<doc>Does absolutely nothing.</doc>
<status status="PASS" start="2027-01-02T06:02:36.070695" elapsed="0.000372"/>
</kw>
<kw name="Evaluate" owner="BuiltIn">
<arg>open('ready', 'w').close()</arg>
<doc>Evaluates the given expression in Python and returns the result.</doc>
<status status="PASS" start="2027-01-02T06:02:36.071298" elapsed="0.000873"/>
</kw>
<kw name="Sleep" owner="BuiltIn">
<arg>30</arg>
<doc>Pauses execution for the given time.</doc>
<status status="FAIL" start="2027-01-02T06:02:36.072374" elapsed="0.042522">Execution terminated by signal</status>
</kw>
<status status="FAIL" start="2027-01-02T06:02:36.070253" elapsed="0.045213">Execution terminated by signal</status>
</test>
<status status="FAIL" start="2027-01-02T06:02:36.067123" elapsed="0.048864"/>
</suite>
<status status="FAIL" start="2027-01-02T06:02:36.024569" elapsed="0.092121"/>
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
