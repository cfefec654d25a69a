import pytest
import yaml

from support import case, row


def source_of(project):
    (source,) = yaml.load(project.read("proofsite.yml"), yaml.BaseLoader)["sources"].values()
    return source


def test_native_files_need_no_editing(project):
    project.ledger(row()).junit(case()).write(".gitignore", "*.tsv\n").git("init")
    project.ok("init")
    sources = yaml.safe_load(project.read("proofsite.yml"))["sources"]
    assert {name: source.get("per_run") for name, source in sources.items()} == {"tests": None, "ledger": True}
    project.ok("generate")
    project.ok("build", "--strict")
    project.ok("check")


def test_a_doubtful_word_is_counted_and_left_to_the_user(project):
    project.write("results.csv", "Area,Check,Title,Result\nx,a,A,PASS\nx,b,B,ok\ny,c,C,ok\ny,d,D,Fail\n")
    assert 'put "ok" of results.csv under `verdicts:`' in project.ok("init").err
    source = source_of(project)
    assert [source[key] for key in ("id", "group", "title", "status")] == ["Check", "Area", "Title", "Result"]
    assert (source["verdicts"]["verified"], source["verdicts"]["failed"]) == (["PASS"], ["Fail"])
    assert "2  ok  <- decide" in project.read("proofsite.yml")
    assert 'unknown word "ok"' in project.refused("build")
    project.config(project.read("proofsite.yml").replace("partial: []", "partial: [ok]")).ok("build")


RECORDS = [{"id": "a", "status": "passed"}, {"id": "b", "status": "failed"}]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("r.json", RECORDS),
        ("r.json", {"run 1": {"cases": RECORDS}}),
        ("r.json", {"tool": "x", "cases": {"a": {"status": "passed"}, "b": {"status": "failed"}}}),
        ("r.json", {"a": "passed", "b": "failed"}),
        ("r.yml", {"suites": [{"name": "s", "cases": RECORDS[:1]}, {"name": "t", "cases": RECORDS[1:]}]}),
        ("r.tsv", "a\tpassed\nb\tfailed\n"),
        ("it's #1.csv", "# exported\nid;'odd': status\na;passed\nb;failed\n"),
    ],
)
def test_shapes(project, name, content):
    project.write(f"site_data/{name}", content).ok("init")
    assert project.verdicts() == {"a": "verified", "b": "failed"}


def test_done_is_a_claim_and_makes_a_plan(project):
    project.write("site_data/t.csv", "id,state\na,done\nb,open\n").ok("init")
    assert (source_of(project)["kind"], project.verdicts()) == ("plan", {"a": "unverified", "b": "unverified"})


def test_nothing_is_overwritten(project):
    project.ledger(row()).config("# Mine").write("mkdocs.yaml", "site_name: x").write("docs_src/README.md", "Mine")
    before = project.write(".gitlab-ci.yml", "# Mine").files()
    assert project.ok("init", "--ci", "gitlab").err.count("Kept") == 4
    assert project.files() == before


def test_with_no_data_nothing_is_written(project):
    assert "no data to look at" in project.refused("init")
    assert project.files() == {}


def test_a_retest_is_a_repeat_and_not_a_new_id(project):
    rows = "".join(
        f"T{number % 6},{name},{'fail' if number == 6 else 'pass'}\n" for number, name in enumerate("abcdefg")
    )
    assert 'the id "Ticket #"' in project.write("qa.csv", f"Ticket #,Tested by,Outcome\n{rows}").ok("init").err
    assert len(project.items()) == 6


def test_a_second_file_gets_lines_to_paste(project):
    project.write("a.csv", "id,result\na,pass\nb,pass\n").ok("init")
    assert "    path: b.csv" in project.write("b.csv", "id,result\nc,pass\n").ok("init", "b.csv").err


def test_an_expected_result_is_not_taken_for_the_real_one(project):
    project.write("r.csv", "Test,Expected Result,Actual\na,Pass,Fail\nb,Pass,Pass\n").ok("init")
    assert (source_of(project)["status"], source_of(project)["verdicts"]["verified"]) == ("Actual", [])


def test_a_workflow_fits_the_branch_and_the_per_run_folders(project):
    project.ledger(row(), name=".run/l.tsv").write(".gitignore", ".run/").git("init", "--initial-branch=trunk")
    project.ok("init", ".run/l.tsv", "--ci", "github")
    assert all(
        text in project.read(".github/workflows/proofsite.yml") for text in ('branches: ["trunk"]', "folders=(.run)")
    )
