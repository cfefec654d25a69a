import json
import re
from datetime import date

from proofsite.history.loading import load_published
from proofsite.pipeline import full_report, open_project, read_inputs
from support import case, junit, proof, task
from support.runs import GATED, rebuild


def test_a_red_gate_stays_red_until_its_optional_suite_runs_again(project):
    rebuild(
        project.config(GATED).plan(task("t", "done", proof(), test_names=["test_a.py"])).junit(case(child="failure"))
    )
    (project.path / "site_data/junit.xml").unlink()
    assert "Improved" not in project.ok("diff", "site").out
    for hidden in ("", "\nhide_fields: test_names"):
        rebuild(project.config(GATED + hidden))
        assert re.search("✗ failed.* Its gate was red when its optional suite last ran", project.text("report/p/s1/t/"))
        assert "0 of 1 verified, 1 failed" in project.read("site/report/-/badges/groups/p/s1.svg")
    rebuild(project.junit(case()))
    assert "✓ verified since" in project.text("report/p/s1/t/")


def test_a_pass_in_the_daily_suite_does_not_mend_a_failure_in_the_full_one(project):
    project.config(GATED.replace("}}", "}, daily: {kind: tests, path: daily.xml}}")).write(
        "daily.xml", junit(case(name="quick"))
    )
    rebuild(project.plan(task(test_names=["test_a.py"])).junit(case(child="failure")))
    (project.path / "site_data/junit.xml").unlink()
    rebuild(project)
    assert re.search("✗ failed.* Its gate was red", project.text("report/p/s1/t/"))


def test_a_fix_in_the_daily_suite_counts_while_the_full_one_is_absent(project):
    project.config(GATED.replace("}}", "}, daily: {kind: tests, path: daily.xml}}")).write(
        "daily.xml", junit(case(name="quick", child="failure"))
    )
    rebuild(project.plan(task(test_names=["test_a.py"])).junit(case()))
    (project.path / "site_data/junit.xml").unlink()
    rebuild(project.write("daily.xml", junit(case(name="quick"))))
    assert "✓ verified since" in project.text("report/p/s1/t/")


def test_show_export_and_build_agree_on_a_failure_of_an_absent_suite(project, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1800000000")
    project.config(GATED).plan(task("t", "done", proof(), test_names=["test_a.py"])).junit(case(child="failure"))
    project.ok("build", "--site-dir", "first")
    (project.path / "site_data/junit.xml").unlink()
    assert project.ok("show", "t").out.startswith("t: verified")
    shown = project.ok("show", "t", "--previous", "first").out
    assert shown.startswith("t: failed")
    assert "Its gate was red when its optional suite last ran" in shown
    project.ok("build", "--previous", "first")
    built, exported = json.loads(project.read("site/report/report.json")), project.export("--previous", "first")
    assert exported["items"][0]["verdict"] == "failed"
    # Only a build knows which other pages the site has.
    del built["history"]["pages"], exported["history"]["pages"]
    assert exported == built
    assert ",failed," in project.ok("export", "--previous", "first", "--format", "csv").out


def test_reopening_a_task_does_not_wash_out_its_failure(project):
    def on(state):
        rebuild(project.plan(task("t", state, proof(), test_names=["test_a.py"])))
        return json.loads(project.read("site/report/report.json"))["items"][0]["verdict"]

    project.config(GATED).junit(case(child="failure"))
    assert on("done") == "failed"
    (project.path / "site_data/junit.xml").unlink()
    assert [on("open"), on("done")] == ["partial", "failed"]


def test_an_earlier_result_says_which_run_it_is_from(project):
    project.config(GATED).plan(task(test_names=["test_a.py"])).junit(case(child="failure"))
    commit = project.commit()
    rebuild(project)
    (project.path / "site_data/junit.xml").unlink()
    project.commit()
    rebuild(project)
    previous = load_published(str(project.path / "site"), project.path)
    item, _ = full_report(read_inputs(open_project(project.path)), date.today(), previous).report.items
    assert [(result.run.source, result.run.is_earlier, result.run.commit) for result in item.ruling.rests_on()] == [
        ("t", True, commit)
    ]


def test_two_optional_suites_that_take_turns_do_not_wash_out_a_failure(project):
    def after(**suites):
        for name in "ab":
            (project.path / f"{name}.xml").unlink(missing_ok=True)
        for name, child in suites.items():
            project.write(f"{name}.xml", junit(f'<testcase classname="{name}" name="test_it">{child}</testcase>'))
        rebuild(project)
        return json.loads(project.read("site/report/report.json"))["items"][0]["verdict"]

    sources = {name: {"kind": "tests", "path": f"{name}.xml", "optional": True} for name in "ab"}
    project.config({"sources": {"p": {"kind": "plan", "path": "*/plan.json"}, **sources}})
    project.plan(task("t", "done", proof(), test_names=["a.py", "b.py"]))
    assert after(a="<failure/>", b="<failure/>") == "failed"
    assert after(b="<skipped/>") == "failed"
    assert after(a="") == "failed"
    assert after(a="", b="") == "verified"
