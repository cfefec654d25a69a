from support import row


def test_the_stamp_is_there_under_another_theme(project):
    project.ledger(row()).write("mkdocs.yml", "site_name: x").ok("build")
    assert len(project.page("report/ledger/d/a/").select(".ps-stamp")) == 1
