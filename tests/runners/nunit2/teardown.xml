<?xml version="1.0" encoding="utf-8" standalone="no"?>
<!--This file represents the results of running a test suite-->
<test-results name="/checkout/Locker.dll" total="3" errors="0" failures="0" not-run="0" inconclusive="0" ignored="0" skipped="0" invalid="0" date="2027-01-02" time="06:02:42">
  <environment nunit-version="2.6.4.0" clr-version="4.0.30319.42000" os-version="Unix 7.3.0.793" platform="Unix" cwd="/checkout" machine-name="host" user="user" user-domain="host" />
  <culture-info current-culture="" current-uiculture="" />
  <test-suite type="Assembly" name="/checkout/Locker.dll" executed="True" result="Failure" success="False" time="0.041" asserts="0">
    <results>
      <test-suite type="Namespace" name="Locker" executed="True" result="Failure" success="False" time="0.034" asserts="0">
        <results>
          <test-suite type="TestFixture" name="Door" executed="True" result="Success" success="True" time="0.022" asserts="0">
            <results>
              <test-case name="Locker.Door.Opens" executed="True" result="Success" success="True" time="0.015" asserts="0" />
            </results>
          </test-suite>
          <test-suite type="TestFixture" name="Latch" executed="True" result="Failure" success="False" time="0.006" asserts="0">
            <results>
              <test-case name="Locker.Latch.Holds" executed="True" result="Success" success="True" time="0.000" asserts="0" />
              <test-case name="Locker.Latch.Thaws" executed="True" result="Success" success="True" time="0.000" asserts="0" />
            </results>
          </test-suite>
        </results>
      </test-suite>
    </results>
  </test-suite>
</test-results>