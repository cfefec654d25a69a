import pytest

TITLED = "id,title,notes,result\na,one,,pass\n%s\n"


@pytest.mark.parametrize("line", ["#12,two", "#12", "#REQ-12", "#login,two, three"])
def test_a_short_row_with_a_hash_id_is_a_row(project, line):
    assert 'r.csv:3: unknown word ""' in project.mapped("r.csv", TITLED % line).refused()


@pytest.mark.parametrize("line", ["# a note, with a comma", "#", "## Part 2", "#-----", "#a note", "#rig=2", "# 2024"])
def test_a_comment_stays_a_comment(project, line):
    assert project.mapped("r.csv", TITLED % line).verdicts() == {"a": "verified"}


@pytest.mark.parametrize("line", ["# 12,two", "#12 login", "#log in,two", "#login"])
def test_a_line_that_could_be_either_is_refused(project, line):
    assert "r.csv:3: this line could be a comment or a short row" in project.mapped("r.csv", TITLED % line).refused()
