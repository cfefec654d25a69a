import pytest

from support import case, junit


@pytest.mark.parametrize(
    ("files", "path", "environments"),
    [
        (["results/rig-a/junit.xml"], "results/{env}/*.xml", None),
        (["results/rig-a/junit.xml", "results/windows/unit.xml"], "results/{env}/*.xml", ["rig-a", "windows"]),
        (["results/junit-rig-a.xml", "results/junit-linux.xml"], "results/junit-{env}.xml", ["linux", "rig-a"]),
        (["results/rig-a/junit.xml", "results/unit/junit.xml"], "results/**/*.xml", None),
        (["results/rig-alpha/junit.xml"], "results/rig-alpha/*.xml", None),
    ],
)
def test_a_path_has_env_where_each_file_is_named_for_one(project, files, path, environments):
    project.ok("run", "--env", "rig-a", "--", "true")
    for file in files:
        project.write(file, junit(case()))
    project.ok("init")
    assert (project.only_source()["path"], project.only_source().get("environments")) == (path, environments)


def test_a_platform_that_stops_reporting_breaks_the_run(project):
    for platform in ("linux", "windows"):
        project.write(f"results/{platform}/bench.csv", "id,result\na,pass\nb,pass\n")
    project.ok("init")
    assert set(project.verdicts().values()) == {"verified"}
    (project.path / "results/windows/bench.csv").unlink()
    assert set(project.verdicts().values()) == {"partial"}
