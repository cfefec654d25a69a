from support import case, row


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


def test_the_home_page_has_each_headline_on_the_site_and_none_in_git(project):
    project.write("a.csv", "id,result\na,pass\nb,fail\n").ok("init")
    written = project.read("docs_src/index.md")
    project.ok("generate")
    assert project.read("docs_src/index.md") == written
    project.ok("build")
    assert "1 of 2 verified" in project.text("")
    assert "1 failed" in project.text("")


def test_results_that_no_receipt_vouches_for_get_the_advice_to_use_run(project):
    assert "proofsite run -- " in project.junit(case()).ok("init").err
    project.ok("run", "--", "true")
    assert "proofsite run -- " not in project.ok("init").err


def test_the_site_follows_a_later_title(project):
    project.ledger(row()).ok("init")
    project.config(project.read("proofsite.yml").replace("Verification report", "Doors & <locks>")).ok("build")
    assert project.page("").select_one(".md-header__topic").get_text().strip() == "Doors & <locks>"
