<?xml version="1.0" encoding="utf-8" standalone="no"?>
<!--This file represents the results of running a test suite-->
<test-results name="/checkout/Locker.dll" total="3" errors="0" failures="1" not-run="0" inconclusive="0" ignored="0" skipped="0" invalid="0" date="2027-01-02" time="06:02:40">
  <environment nunit-version="2.6.4.0" clr-version="4.0.30319.42000" os-version="Unix 7.3.0.793" platform="Unix" cwd="/checkout" machine-name="host" user="user" user-domain="host" />
  <culture-info current-culture="" current-uiculture="" />
  <test-suite type="Assembly" name="/checkout/Locker.dll" executed="True" result="Failure" success="False" time="0.045" asserts="0">
    <results>
      <test-suite type="Namespace" name="Locker" executed="True" result="Failure" success="False" time="0.037" asserts="0">
        <results>
          <test-suite type="TestFixture" name="Door" executed="True" result="Success" success="True" time="0.021" asserts="0">
            <results>
              <test-case name="Locker.Door.Opens" executed="True" result="Success" success="True" time="0.013" asserts="0" />
            </results>
          </test-suite>
          <test-suite type="TestFixture" name="Latch" executed="True" result="Failure" success="False" time="0.012" asserts="0">
            <results>
              <test-case name="Locker.Latch.Holds" executed="True" result="Success" success="True" time="0.000" asserts="0" />
              <test-case name="Locker.Latch.Thaws" executed="True" result="Failure" success="False" time="0.008" asserts="1">
                <failure>
                  <message><![CDATA[  Expected: 1
  But was:  2
]]></message>
                  <stack-trace><![CDATA[at Locker.Latch.Thaws () [0x00000] in <992f60cf97144ca5a0189680d4db9918>:0
at (wrapper managed-to-native) System.Reflection.RuntimeMethodInfo.InternalInvoke(System.Reflection.RuntimeMethodInfo,object,object[],System.Exception&)
at System.Reflection.RuntimeMethodInfo.Invoke (System.Object obj, System.Reflection.BindingFlags invokeAttr, System.Reflection.Binder binder, System.Object[] parameters, System.Globalization.CultureInfo culture) [0x0007c] in <12b418a7818c4ca0893feeaaf67f1e7f>:0
]]></stack-trace>
                </failure>
              </test-case>
            </results>
          </test-suite>
        </results>
      </test-suite>
    </results>
  </test-suite>
</test-results>