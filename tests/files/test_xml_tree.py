import pytest

RUN = """\
<run xmlns="urn:rig" xmlns:r="urn:rig">
  <suite name="doors"><r:case id="1.10"><result>pass</result><note lang="en">Fine</note></r:case></suite>
  <suite name="alarms"><case id="b" result="fail"/><case id="c" result="pass"/></suite>
</run>
"""


def test_a_tag_gives_a_list_even_where_there_is_one_element(project):
    project.mapped("run.xml", RUN, "group: suite, records: '.run.suite[] | .name as $suite | .case[] | . + {$suite}'")
    assert project.verdicts() == {"1.10": "verified", "b": "failed", "c": "verified"}
    item = project.items()["1.10"]
    assert (item["group"], item["fields"]["note.1.text"]) == ("doors", "Fine")
    assert [finding["line"] for finding in project.findings("failed")] == [3]


def test_the_elements_in_the_root_need_no_filter(project):
    assert project.mapped(
        "run.xml", '<run rig="A" xmlns:r="urn:rig"><case r:id="a" result="fail"/></run>'
    ).verdicts() == {"a": "failed"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<run><case id="a" result="pass"/><crash id="b" result="fail"/></run>', "its root holds <case> and <crash>"),
        ('<run><case id="a" result="pass"/><error>no rig</error></run>', "its root holds <case> and <error>"),
        ('<run><case id="a" result="pass"><case id="b" result="fail"/></case></run>', "one <case> holds another"),
        ('<run><case id="a" result="pass"><result>fail</result></case></run>', None),
        ('<run><case id="a" result="pass"/>', "the XML is cut off"),
        ("<a>" * 150 + "</a>" * 150, "limit of 200"),
    ],
)
def test_no_failure_is_left_out(project, text, message):
    project.mapped("run.xml", text)
    if message:
        assert message in project.refused()
    else:
        assert project.verdicts() == {"a": "failed"}
