from support import row


def test_paths_are_relative_to_the_config(project):
    project.ledger(row(), name="sub/data.tsv").write("sub/other.yml", "sources: {e: {kind: ledger, path: data.tsv}}")
    project.ok("generate", "--config", "sub/other.yml")
    assert project.has("sub/docs_src/report/e/d/a.md")
