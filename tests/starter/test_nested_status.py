import pytest


@pytest.mark.parametrize("element", ['<result status="{}"/>', '<OverallResult success="{}"/>'])
def test_a_status_in_an_element_of_its_own_belongs_to_the_record_around_it(project, element):
    passed, failed = element.format("pass"), element.format("fail")
    cases = f'<case name="a">{passed}</case><case name="b">{failed}</case>'
    suites = f'<suite name="s">{failed}{cases}</suite><suite name="t">{passed}<case name="c">{passed}</case></suite>'
    project.write("r.xml", f"<run>{suites}</run>").ok("init", "r.xml")
    assert project.verdicts() == {"a": "verified", "b": "failed", "c": "verified"}
