import pytest

from support import row


def test_paths_are_relative_to_the_config(project):
    project.ledger(row(), name="sub/data.tsv").write("sub/other.yml", "sources: {e: {kind: ledger, path: data.tsv}}")
    project.ok("generate", "--config", "sub/other.yml")
    assert project.has("sub/docs_src/report/e/d/a.md")


@pytest.mark.parametrize("file", ["proofsite.yml", "mkdocs.yml", "base.yml"])
@pytest.mark.parametrize("key", ["repo_url", "site_url"])
@pytest.mark.parametrize("address", ["https://ci:SECRET@[HOST]/r", "https://ci:SECRET@host:port/", "ci:SECRET@host/r"])
def test_a_malformed_address_is_refused_with_its_place_and_without_its_secret(project, file, key, address):
    project.ledger(row()).write("mkdocs.yml", "INHERIT: base.yml").write("base.yml", "site_name: Team")
    message = project.write(file, f"docs_dir: docs\n{key}: '{address}'").refused("build")
    assert message.startswith(f"{file}:2: `{key}` ")
    assert "SECRET" not in message


@pytest.mark.parametrize("file", ["proofsite.yml", "mkdocs.yml"])
def test_a_query_in_repo_url_is_not_published(project, file):
    name = "site_name: x\n" if file == "mkdocs.yml" else ""
    project.mapped("r.csv", "id,result\na,pass\n")
    start = project.read(file) if project.has(file) else name
    project.write(file, f"{start}\nrepo_url: https://git.example.com/t/p?private_token=PLANTED\n").ok("build")
    assert b"PLANTED" not in b"".join(project.files("site").values())
