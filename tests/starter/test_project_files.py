from support import row


def test_nothing_is_overwritten(project):
    project.ledger(row()).config("# Mine").write("mkdocs.yaml", "site_name: x").write("docs_src/README.md", "Mine")
    before = project.write(".gitlab-ci.yml", "# Mine").files()
    assert project.ok("init", "--ci", "gitlab").err.count("Kept") == 4
    assert project.files() == before


def test_with_no_data_nothing_is_written(project):
    assert "no data to look at" in project.refused("init")
    assert project.files() == {}


def test_a_second_file_gets_lines_to_paste(project):
    project.write("a.csv", "id,result\na,pass\nb,pass\n").ok("init")
    assert "    path: b.csv" in project.write("b.csv", "id,result\nc,pass\n").ok("init", "b.csv").err
