import yaml

from support import case, row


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
