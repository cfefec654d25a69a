<?xml version="1.0" encoding="utf-8" standalone="no"?>
<!--This file represents the results of running a test suite-->
<test-results name="/checkout/Locker.dll" total="3" errors="0" failures="2" not-run="0" inconclusive="0" ignored="0" skipped="0" invalid="0" date="2027-01-02" time="06:02:41">
  <environment nunit-version="2.6.4.0" clr-version="4.0.30319.42000" os-version="Unix 7.3.0.793" platform="Unix" cwd="/checkout" machine-name="host" user="user" user-domain="host" />
  <culture-info current-culture="" current-uiculture="" />
  <test-suite type="Assembly" name="/checkout/Locker.dll" executed="True" result="Failure" success="False" time="0.052" asserts="0">
    <results>
      <test-suite type="Namespace" name="Locker" executed="True" result="Failure" success="False" time="0.045" asserts="0">
        <results>
          <test-suite type="TestFixture" name="Door" executed="True" result="Success" success="True" time="0.026" asserts="0">
            <results>
              <test-case name="Locker.Door.Opens" executed="True" result="Success" success="True" time="0.018" asserts="0" />
            </results>
          </test-suite>
          <test-suite type="TestFixture" name="Latch" executed="True" result="Error" success="False" time="0.009" asserts="0">
            <failure>
              <message><![CDATA[SetUp : System.Exception : no rig]]></message>
              <stack-trace><![CDATA[at Locker.Latch.Rig () [0x00000] in <75569a9c1e23421db7281b9baa2f592b>:0
at (wrapper managed-to-native) System.Reflection.RuntimeMethodInfo.InternalInvoke(System.Reflection.RuntimeMethodInfo,object,object[],System.Exception&)
at System.Reflection.RuntimeMethodInfo.Invoke (System.Object obj, System.Reflection.BindingFlags invokeAttr, System.Reflection.Binder binder, System.Object[] parameters, System.Globalization.CultureInfo culture) [0x0007c] in <12b418a7818c4ca0893feeaaf67f1e7f>:0
]]></stack-trace>
            </failure>
            <results>
              <test-case name="Locker.Latch.Holds" executed="True" result="Failure" success="False" time="0.000" asserts="0">
                <failure>
                  <message><![CDATA[TestFixtureSetUp failed in Latch]]></message>
                  <stack-trace />
                </failure>
              </test-case>
              <test-case name="Locker.Latch.Thaws" executed="True" result="Failure" success="False" time="0.000" asserts="0">
                <failure>
                  <message><![CDATA[TestFixtureSetUp failed in Latch]]></message>
                  <stack-trace />
                </failure>
              </test-case>
            </results>
          </test-suite>
        </results>
      </test-suite>
    </results>
  </test-suite>
</test-results>