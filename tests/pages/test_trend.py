from support import ledger


def test_a_source_that_never_had_anything_to_count_has_no_chart(project):
    project.write("site_data/live.tsv", ledger()).commit()
    project.ok("build")
    project.commit()
    project.ok("build", "--previous", "site")
    assert "Trend" not in project.text("report/ledger/")
