import pytest
import yaml

from support import case, junit

RESULTS = "id,result\na,pass\nb,fail\n"


def sources_in(project):
    return {name: source["path"] for name, source in yaml.safe_load(project.read("proofsite.yml"))["sources"].items()}


@pytest.mark.parametrize("has_git", [True, False])
def test_data_is_found_wherever_it_lies(project, has_git):
    project.write("qa/bench.csv", RESULTS).write("docs/srs.md", "## REQ-1 Opens\n\n## REQ-2 Shuts\n")
    for module in ("a", "b"):
        project.write(f"build/{module}/test-results/TEST-{module}.xml", junit(case(name=module)))
    if has_git:
        project.write(".gitignore", "build/\n").git("init")
    project.ok("init")
    assert sources_in(project) == {"bench": "qa/bench.csv", "tests": "build/**/*.xml", "requirements": "docs/srs.md"}


@pytest.mark.parametrize(
    "folder", ["node_modules/x", "vendor", ".github", "site", "my-python", "build/lib", "tests", "src/testdata"]
)
def test_other_peoples_files_and_fixtures_make_no_source(project, folder):
    project.write("my-python/pyvenv.cfg", "").write(f"{folder}/r.csv", RESULTS).write(f"{folder}/j.xml", junit(case()))
    said = project.refused("init")
    assert "no data to look at" in said
    assert (f"2 files in {folder}/" in said) == ("test" in folder)


@pytest.mark.parametrize("name", ["requirements.csv", "SRS.tsv", "traceability.csv"])
def test_requirements_in_a_spec_folder_are_no_fixtures(project, name):
    table = "ID,Requirement\nR-1,It shall open.\nR-2,It shall shut.\n"
    project.write(f"spec/{name}", table).write("spec/requests.csv", RESULTS).write(f"spec/fixtures/{name}", table)
    project.ok("init")
    assert list(sources_in(project).values()) == [f"spec/{name}"]


def test_what_is_no_data_makes_no_source(project):
    project.write("lint.json", {"rules": {"semi": "error", "quotes": "error", "eqeqeq": "off"}})
    project.write("users.csv", "id,name,status\n1,Ann,active\n2,Bo,disabled\n").write("towns.csv", "id,state\n1,Ohio\n")
    project.write("package.json", [{"id": "a", "status": "pass"}] * 2).write("broken.yml", "status: [")
    project.write("docs/codes.md", "## E101 Status is long\n\n## E102 Status is short\n").write("bench.csv", RESULTS)
    assert "Passed over docs/codes.md and users.csv: not surely claims or results." in project.ok("init").err
    assert sources_in(project) == {"bench": "bench.csv"}


def test_a_result_that_was_cut_off_is_named(project):
    project.write("bench.csv", RESULTS).write("results.json", '{"status": "fai')
    assert "Passed over results.json: not readable" in project.ok("init").err


def test_task_lists_with_the_same_ids_are_told_apart_by_their_folders(project):
    for feature in ("001-door", "002-bell"):
        project.write(f"specs/{feature}/tasks.md", "- [x] T001 Draw it\n- [ ] T002 Build it\n")
    assert "0 of 4 verified, 2 declared done" in project.ok("init").err
    assert sources_in(project) == {"plan": "specs/**/tasks.md"}
    assert "002-bell T001" in project.items()


def test_a_manuals_table_of_words_is_no_ledger(project):
    project.write("docs/tests.md", "| When | Verdict |\n|---|---|\n| It passed | passed |\n| It did not | failed |\n")
    assert "no data to look at" in project.refused("init")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Номер;Итог\nА1;Годен\nА2;Брак\n", "cp1251"), ("No,結果\n1,OK\n2,NG\n", "cp932"), ("No,結果\n1,OK\n", "utf-8")],
)
def test_a_table_in_another_script_is_named(project, text, encoding):
    project.write("qa/bench.csv", text.encode(encoding))
    assert "Passed over qa/bench.csv: not in English" in project.refused("init")
    assert ("set its `encoding`" in project.ok("init", "qa/bench.csv").err) == (encoding != "utf-8")
