from string import ascii_lowercase

import pytest
import yaml

from support import case, junit, row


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
    source = project.only_source()
    assert [source[key] for key in ("id", "group", "title", "status")] == ["Check", "Area", "Title", "Result"]
    assert (source["verdicts"]["verified"], source["verdicts"]["failed"]) == (["PASS"], ["Fail"])
    assert "2  ok  <- decide" in project.read("proofsite.yml")
    assert 'unknown word "ok"' in project.refused("build")
    project.config(project.read("proofsite.yml").replace("partial: []", "partial: [ok]")).ok("build")


def paths_in(project):
    return {name: source["path"] for name, source in yaml.safe_load(project.read("proofsite.yml"))["sources"].items()}


@pytest.mark.parametrize("arguments", [[], ["site_data"], ["site_data/shard1.xml"]])
def test_a_like_file_that_comes_later_is_read(project, arguments):
    project.write("site_data/shard1.xml", junit(case())).ok("init", *arguments)
    project.write("site_data/more.xml", junit(case(name="test_two", child="failure")))
    assert sorted(project.verdicts().values()) == ["failed", "verified"]


def test_each_folder_and_ending_gets_a_glob_that_takes_no_other_source(project):
    ctrf = {"results": {"tests": [{"name": "a", "status": "passed"}]}}
    project.plan().junit(case()).write("site_data/run-1.json", ctrf).write("site_data/[x]/a.xml", junit(case()))
    project.ok("init")
    assert paths_in(project) == {
        "tests": ["site_data/**/*.xml", "site_data/run-*.json"],
        "plan": "site_data/plan.json",
    }


def test_a_glob_takes_neither_a_file_that_was_left_out_nor_the_config(project):
    project.write("out/a.xml", junit(case())).write("out/b.xml", junit(case()))
    project.write("a.yml", "systems: []").write("b.yml", "systems: []").ok("init", "out/a.xml", "a.yml", "b.yml")
    assert paths_in(project) == {"tests": "out/a.xml", "plan": ["a.yml", "b.yml"]}


def test_numbered_files_with_one_mapping_are_one_source(project):
    project.write("site_data/rig1.csv", "id,result\na,pass\nb,pass\n")
    project.write("site_data/rig2.csv", "id,result\nc,pass\nd,fail\n").ok("init")
    assert paths_in(project) == {"rig": "site_data/rig*.csv"}
    assert project.write("site_data/rig3.csv", "id,result\ne,fail\n").verdicts()["e"] == "failed"


def test_among_many_files_none_gets_a_glob_of_its_own_across_folders(project):
    for letter in ascii_lowercase:
        project.write(f"mods/{letter}/reports/TEST-{letter}.xml", junit(case(letter)))
    project.write("mods/pom.xml", "<project/>").ok("init")
    assert paths_in(project) == {"tests": [f"mods/{letter}/reports/*.xml" for letter in ascii_lowercase]}
