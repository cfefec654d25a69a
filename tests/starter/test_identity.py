import pytest


@pytest.mark.parametrize(
    ("table", "id"),
    [
        ("ms,what,result\n12,a,pass\n13,b,fail\n", "what"),
        ("when,what,result\n2026-01-01 10:00:00,a,pass\n2026-01-01 10:00:01,b,fail\n", "what"),
        ("id,name,seconds,result\n1001,a,0.1,pass\n1002,b,0.2,fail\n", "name"),
        ("id,full name,result\n07MOy000007kEKWMA2,a,pass\n07MOy000007kEKXMA2,b,fail\n", "full name"),
        ("name,took,mode,result\na,1.5s,fast,pass\na,2.5s,slow,fail\n", ["name", "mode"]),
        ("name,mode,size,result\na,x,S,pass\na,x,L,pass\na,y,S,pass\na,y,L,fail\n", ["name", "mode", "size"]),
    ],
)
def test_an_id_tells_records_apart_and_has_nothing_of_the_run(project, table, id):
    project.write("r.csv", table).ok("init")
    assert project.only_source()["id"] == id
    assert len(project.items()) == table.count("\n") - 1


def test_one_pair_among_many_records_is_still_told_apart(project):
    rows = "".join(f"t{number},x,pass\n" for number in range(30))
    project.write("r.csv", f"name,mode,result\n{rows}t0,y,fail\n").ok("init")
    assert len(project.items()) == 31


@pytest.mark.parametrize(
    "table",
    [
        "duration,result\n0.1,pass\n0.2,fail\n",
        "timestamp,result\n1790000000,pass\n1790000001,fail\n",
        "name,duration,result\na,1,pass\na,2,pass\na,3,fail\n",
        "name,volts,result\na,5,pass\na,12,fail\n",
        "id,title,state\nT-1,Pump,done\nT-1,Valve,open\n",
    ],
)
def test_with_no_sure_id_the_draft_does_not_load(project, table):
    assert "cannot tell which fields" in project.write("r.csv", table).ok("init", "r.csv").err
    assert '"DECIDE" is missing' in project.refused()


def test_a_rigs_log_has_repeats_in_environments(project):
    runs = [("A", "fail"), ("A", "pass"), ("A", "pass"), ("B", "pass"), ("B", "pass")]
    rows = "".join(f"2026-01-0{day} 10:00:00,{rig},leak,{word}\n" for day, (rig, word) in enumerate(runs, 1))
    assert "comes again in 3 records" in project.write("log.csv", f"time,rig,test,result\n{rows}").ok("init").err
    assert (project.only_source()["environment"], project.verdicts()) == ("rig", {"leak": "failed"})


@pytest.mark.parametrize("names", [("out/linux.csv", "out/mac.csv"), ("runs/linux/r.csv", "runs/mac/r.csv")])
def test_like_files_with_the_same_ids_are_environments(project, names):
    project.write(names[0], "id,result\na,pass\nb,pass\n").write(names[1], "id,result\na,pass\nb,skip\n")
    project.ok("init", *names)
    assert project.verdicts() == {"a": "verified", "b": "partial"}
    assert not project.findings("duplicate-conflict")
