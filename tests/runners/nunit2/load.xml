<?xml version="1.0" encoding="utf-8" standalone="no"?>
<!--This file represents the results of running a test suite-->
<test-results name="/checkout/Locker.dll" total="1" errors="0" failures="0" not-run="2" inconclusive="0" ignored="0" skipped="0" invalid="2" date="2027-01-02" time="06:02:44">
  <environment nunit-version="2.6.4.0" clr-version="4.0.30319.42000" os-version="Unix 7.3.0.793" platform="Unix" cwd="/checkout" machine-name="host" user="user" user-domain="host" />
  <culture-info current-culture="" current-uiculture="" />
  <test-suite type="Assembly" name="/checkout/Locker.dll" executed="True" result="Failure" success="False" time="0.087" asserts="0">
    <results>
      <test-suite type="Namespace" name="Locker" executed="True" result="Failure" success="False" time="0.061" asserts="0">
        <results>
          <test-suite type="TestFixture" name="Door" executed="True" result="Success" success="True" time="0.037" asserts="0">
            <results>
              <test-case name="Locker.Door.Opens" executed="True" result="Success" success="True" time="0.026" asserts="0" />
            </results>
          </test-suite>
          <test-suite type="TestFixture" name="Latch" executed="False" result="NotRunnable">
            <reason>
              <message><![CDATA[No suitable constructor was found]]></message>
            </reason>
            <results>
              <test-case name="Locker.Latch.Holds" executed="False" result="NotRunnable">
                <reason>
                  <message><![CDATA[No suitable constructor was found]]></message>
                </reason>
              </test-case>
              <test-case name="Locker.Latch.Thaws" executed="False" result="NotRunnable">
                <reason>
                  <message><![CDATA[No suitable constructor was found]]></message>
                </reason>
              </test-case>
            </results>
          </test-suite>
        </results>
      </test-suite>
    </results>
  </test-suite>
</test-results>