import pytest

from support import case, junit


def test_a_file_cut_off_anywhere_is_refused(project):
    text = junit(case(), case(child="failure"))
    for length in range(0, len(text), 7):
        assert "site_data/junit.xml" in project.write("site_data/junit.xml", text[:length]).refused()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<!DOCTYPE a [<!ENTITY x "y">]><testsuite name="&x;"/>', "entities"),
        ('<!DOCTYPE a [<!ENTITY x SYSTEM "other.txt">]><testsuite>&x;</testsuite>', "entities"),
        ("<coverage/>", "this is not a native"),
        ("<testsuite>" * 201, "limit of 200"),
        ("<testsuite>\n<<<<<<< HEAD\n</testsuite>", "junit.xml:2: it holds merge-conflict markers"),
    ],
)
def test_refusals(project, text, message):
    assert message in project.write("site_data/junit.xml", text).refused()


def test_the_code_page_that_a_file_declares_is_used(project):
    text = '<?xml version="1.0" encoding="windows-1251"?><testsuite><testcase name="дверь"/></testsuite>'
    assert list(project.write("site_data/junit.xml", text.encode("cp1251")).items()) == ["дверь"]
