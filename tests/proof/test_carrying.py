import json

import pytest

from support import case, junit, ledger, proof, row
from support.receipts import run
from support.records import SOURCES, Rig, cases, claim
from support.runs import rebuild, remember, weakened

OLD = ("--previous", "old.json")
WITH_DAILY = {"sources": SOURCES | {"daily": {"kind": "tests", "path": "daily.xml"}}}


def carried(rig):
    return remember(rig).forget()


def again(rig):
    return rig.write("old.json", rig.ok("export", *OLD).out)


def verdicts(report):
    return {(item["source"], item["id"]): item["verdict"] for item in report["items"]}


@pytest.mark.verifies("P-19")
@pytest.mark.parametrize("full", ["pass", "fail", "skip"])
@pytest.mark.parametrize("daily", [{"one": "pass"}, {"one": "fail"}, {"one": "skip"}, {"two": "pass"}, {"two": "skip"}])
@pytest.mark.parametrize("hidden", [[], ["classname", "name", "suite", "message", "file"]])
def test_a_run_without_the_slow_suite_changes_no_verdict(rig, full, daily, hidden):
    rig.config(WITH_DAILY | {"hide_fields": hidden}).plan(claim(), claim("B", evidence=[proof()]))
    before = verdicts(rig.write("daily.xml", junit(cases(**daily))).ran(one=full).export())
    assert verdicts(again(carried(rig)).export(*OLD)) == before
    assert weakened(rig) == []


@pytest.mark.parametrize(
    ("edit", "change"),
    [
        (lambda rig: rig.write("src/door.py", "2"), '"src/door.py" changed'),
        (lambda rig: rig.write("tests/test_a.py", "2"), '"tests/test_a.py" changed'),
        (lambda rig: rig.remove("tests/test_a.py").commit(), "a file of its tests was deleted"),
        (lambda rig: rig.plan(claim(title="Shuts")), "its title changed"),
    ],
)
def test_carried_passes_count_as_a_record_and_lapse_as_one(rig, edit, change):
    rebuild(rig.in_git().ran())
    rebuild(rig.forget().write("src/other.py", "2"))
    assert rig.standing("A", "--previous", "site") == "verified record"
    edit(rig)
    rebuild(rig)
    assert rig.standing("A", "--previous", "site") == f"partial {change}"


def test_carried_passes_prove_a_renamed_task_and_not_a_new_one(rig):
    carried(rig.ran()).plan(claim("B"), claim("C"))
    rig.config({"sources": SOURCES, "renamed": [{"source": "plan", "from": "A", "to": "B"}]})
    assert [rig.standing(id, *OLD) for id in "BC"] == ["verified record", "partial the claim changed"]


@pytest.mark.parametrize("results", [None, "", cases(one="skip"), cases("test_b", one="pass")])
@pytest.mark.parametrize("edits", [{}, {"id": "B"}])
def test_a_failure_is_held_through_a_rename_and_a_suite_that_says_nothing_of_it(rig, results, edits):
    carried(rig.plan(claim(evidence=[proof()])).ran(one="fail")).plan(claim(evidence=[proof()], **edits))
    if results is not None:
        rig.write("results/rig.xml", junit(results))
    id = edits.get("id", "A")
    assert again(rig).standing(id, *OLD) == "failed"
    assert again(rig.forget()).standing(id, *OLD) == "failed"
    assert rig.ran().standing(id, *OLD) == "verified run"


def test_a_failure_is_held_for_a_respelt_gate_and_is_still_a_finding(rig):
    carried(rig.ran(one="fail")).plan(claim(evidence=[proof()], test_names=["tests.test_a"]))
    assert [each["id"] for each in rig.findings("failed", *OLD)] == ["A", "one"]
    assert [each["source"] for each in rig.write("results/rig.xml", junit()).findings("empty-source", *OLD)] == ["rig"]
    assert rig.standing("A", *OLD) == "failed"


def test_this_runs_pass_of_the_same_test_outweighs_a_carried_failure(rig):
    carried(rig.config(WITH_DAILY).write("daily.xml", junit(cases(one="fail"))).ran(one="fail"))
    assert rig.write("daily.xml", junit(cases(one="pass"))).standing("A", *OLD) == "verified run"


def test_a_run_that_broke_stays_broken_and_is_not_new_again(rig):
    carried(rig.write("results/rig.xml", f'<testsuite failures="1">{cases(one="pass")}</testsuite>'))
    assert (rig.standing("A", *OLD), len(rig.findings("broken-run", *OLD))) == ("partial", 1)
    rig.ok("check", "--only", "rules", "--against", "old.json", "--only-new")


def test_its_pages_keep_their_messages_and_tasks_and_say_which_commit_they_are_from(rig):
    commit = rig.in_git().git("rev-parse", "HEAD")
    failure = '<testcase classname="tests.test_a" name="one"><failure message="The latch froze"/></testcase>'
    rebuild(rig.write("results/rig.xml", junit(failure)))
    rig.forget().commit()
    rebuild(rig)
    page = rig.text("report/rig/tests.test_a/one/")
    assert [
        part
        for part in ("The latch froze", "What rests on it ✗ failed A", f"at commit {commit[:7]}")
        if part not in page
    ] == []
    assert f"at commit {commit[:7]}" in rig.text("report/")
    assert "1 failed in its last run" in rig.read("site/report/-/badges/sources/rig.svg")
    assert "No verdict or status changed in the latest run." in rig.text("report/")


def test_a_field_that_is_hidden_later_leaves_what_is_kept(rig):
    failure = '<testcase classname="tests.test_a" name="one"><failure message="The latch froze"/></testcase>'
    carried(rig.write("results/rig.xml", junit(failure))).config({"sources": SOURCES, "hide_fields": ["message"]})
    assert "froze" in rig.read("old.json")
    assert "froze" not in rig.ok("export", *OLD).out


@pytest.mark.parametrize("hidden", [[], ["pipeline", "notes"]])
def test_ledgers_and_validations_are_carried_too(rig, hidden):
    sources = {kind: {"kind": kind, "path": f"results/{kind}.*", "optional": True} for kind in ("ledger", "validation")}
    rig.config({"sources": sources | {"plan": SOURCES["plan"]}, "hide_fields": hidden})
    rig.write("results/ledger.tsv", ledger(row("a"), row("b", "fail"), row("c", pipeline="inject"), row("a")))
    rig.write("results/validation.json", [{"id": "s", "mockRuntimeStatus": "mock-runtime-fail"}])
    before = rig.export()
    after = again(carried(rig)).export(*OLD)
    assert verdicts(after) == verdicts(before)
    assert [source["statuses"] for source in after["sources"]] == [source["statuses"] for source in before["sources"]]
    rig.ok("build", *OLD)


def test_nothing_is_kept_without_an_optional_source(project):
    assert "kept" not in project.junit(case()).export()


def test_kept_results_that_are_damaged_are_refused(rig):
    report = json.loads(carried(rig.ran()).read("old.json"))
    report["kept"]["sources"][0]["runs"] = []
    assert "refers to a run that it lacks" in rig.write("old.json", report).refused("export", *OLD)


def test_one_environments_run_leaves_the_results_of_the_others(rig):
    def after(environment, **outcomes):
        run(rig.forget(), "--env", environment, rig=cases(**outcomes))
        return again(rig).standing("A", *OLD)

    run(rig, "--env", "windows", rig=cases(one="fail", two="pass"))
    remember(rig)
    assert after("linux", one="pass") == "failed"
    assert rig.findings("duplicate-conflict", *OLD) == []
    assert after("windows", one="pass", two="pass") == "verified run"
    assert after("linux", one="pass") == "verified record"
    rig.config({"sources": SOURCES | {"rig": SOURCES["rig"] | {"optional": False}}})
    assert rig.standing("A", *OLD) == "verified run"


def test_a_failure_stands_through_a_skip_whatever_else_has_passed(rig):
    rig.config(WITH_DAILY).write("daily.xml", junit(cases(one="pass"))).plan(claim(evidence=[proof()]))
    remember(rig.recorded(one="pass", two="pass").ran(one="fail", two="pass"))
    assert again(rig.ran(one="skip", two="pass")).standing("A", *OLD) == "failed"
    assert again(rig.plan(claim(evidence=[proof()], test_names=["tests.test_a"]))).standing("A", *OLD) == "failed"
    assert rig.ran(one="pass", two="pass").standing("A", *OLD) == "verified run"


def test_old_files_on_a_runner_do_not_replace_a_newer_failure(rig):
    run(rig.in_git(), rig=cases(one="pass"))
    old = rig.files("results"), rig.files(".proofsite")
    rig.commit()
    run(rig, rig=cases(one="fail"))
    carried(rig).commit()
    for folder, files in zip(("results", ".proofsite"), old, strict=True):
        for name, content in files.items():
            rig.write(f"{folder}/{name}", content)
    assert rig.standing("A", *OLD) == "failed"


@pytest.mark.parametrize(("name", "standing"), [("slow", "partial"), ("daily", "verified record")])
def test_a_command_that_crashed_with_no_files_counts_until_it_runs_again(rig, name, standing):
    run(carried(rig.ran()), "--name", name, code=3)
    run(again(rig).forget(), "--name", "daily")
    assert again(rig).standing("A", *OLD) == standing


def test_a_ledger_with_only_a_header_is_carried_though_its_catalog_has_ids(rig):
    source = {"kind": "ledger", "path": "results/live.tsv", "catalog": "ids.tsv", "optional": True}
    rig.config({"sources": {"plan": SOURCES["plan"], "events": source}}).write(
        "ids.tsv", "domain\tid\tcamera\nd\ta\ttrue\n"
    )
    remember(rig.write("results/live.tsv", ledger(row("a", "fail")))).write("results/live.tsv", ledger())
    assert verdicts(rig.export(*OLD))["events", "a"] == "failed"


@pytest.mark.parametrize("is_in_tree", [True, False])
def test_a_failure_stands_through_a_run_that_lacks_its_test_until_that_may_be_gone(rig, is_in_tree):
    if not is_in_tree:
        rig.remove("tests/test_a.py")
    rebuild(rig.in_git().ran(one="fail", two="pass"))
    rebuild(rig.ran(two="pass"))
    assert rig.standing("A", "--previous", "site") == "failed"
    rig.write("src/other.py", "2")
    assert (rig.standing("A", "--previous", "site") == "failed") == is_in_tree
    assert rig.write("tests/test_a.py", "2").standing("A", "--previous", "site") == "verified run"


def test_a_module_that_did_not_load_is_mended_by_its_own_tests_alone(rig):
    unloaded = '<testcase classname="" name="tests.test_a"><error message="collection failure"/></testcase>'
    rebuild(rig.plan(claim(test_names=["pytest"])).in_git().write("results/rig.xml", junit(unloaded)))
    assert rig.ran("test_b").standing("A", "--previous", "site") == "failed"
    assert rig.ran().standing("A", "--previous", "site") == "verified run"


def test_a_failure_with_no_environment_does_not_yield_to_one_that_has_a_name(rig):
    run(carried(rig.ran(one="fail")), "--env", "sim", rig=cases(one="pass"))
    assert rig.standing("A", *OLD) == "failed"


def test_a_skip_on_one_platform_reads_the_same_before_and_after_it_is_carried(rig):
    run(rig, "--env", "windows", rig=cases(one="skip"))
    run(carried(rig), "--env", "linux", rig=cases(one="pass"))
    assert again(rig).standing("A", *OLD) == "verified run"
    assert (rig.forget().standing("A", *OLD), weakened(rig)) == ("verified record", [])


def test_a_platform_that_crashed_with_no_files_is_not_proven_by_its_earlier_pass(rig):
    run(rig, "--env", "windows", rig=cases(one="pass"))
    run(carried(rig), "--env", "linux", rig=cases("test_b", one="pass"))
    run(rig, "--env", "windows", code=3)
    run(again(rig).forget(), "--env", "linux", rig=cases("test_b", one="pass"))
    assert rig.standing("A", *OLD) == "partial"


def test_a_carried_failure_that_was_fixed_on_record_does_not_return_with_a_lapse(rig, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    rebuild(rig.ran(one="fail"))
    assert (
        rig.recorded().write("src/door.py", "2").standing("A", "--previous", "site") == 'partial "src/door.py" changed'
    )


def test_a_failed_inject_or_layer_stands_until_it_passes(rig):
    def after(inject, **layers):
        rig.write("results/ledger.tsv", ledger(row(inject=inject)))
        rig.write("results/validation.json", [{"id": "s", "materializationStatus": "materialized", **layers}])
        report = (again(rig) if rig.has("old.json") else remember(rig)).export(*OLD)
        return [item["verdict"] == "failed" for item in report["items"]]

    rig.config(
        {
            "sources": {
                kind: {"kind": kind, "path": f"results/{kind}.*", "optional": True} for kind in ("ledger", "validation")
            }
        }
    )
    rig.remove("site_data/plan.json")
    assert after("fail", mockRuntimeStatus="mock-runtime-fail") == [True, True]
    assert after("skip") == [True, True]
    assert after("pass", mockRuntimeStatus="mock-runtime-pass") == [False, False]


def test_a_shallow_clone_holds_a_failure_while_the_file_of_its_test_is_there(rig, tmp_path):
    rebuild(rig.in_git().ran(one="fail", two="pass"))
    rig.commit()
    rig.git("clone", "--depth=1", rig.path.as_uri(), tmp_path / "shallow")
    shallow, previous = Rig(tmp_path / "shallow").ran(two="pass"), ("--previous", rig.path / "site")
    assert shallow.standing("A", *previous) == "failed"
    shallow.remove("tests/test_a.py").commit()
    assert ("rig", "one") not in verdicts(shallow.export(*previous))


def test_a_suite_that_is_renamed_with_no_entry_keeps_its_results(rig):
    carried(rig.plan(claim(evidence=[proof()]), claim("B", test_names=["two"])).ran(one="fail", two="pass"))
    rig.config({"sources": {"plan": SOURCES["plan"], "bench": SOURCES["rig"]}})
    for _ in range(2):
        assert (rig.standing("A", *OLD), rig.standing("B", *OLD)) == ("failed", "verified record")
        again(rig)


def test_a_suite_with_another_name_and_path_is_a_new_one(rig):
    carried(rig.ran())
    rig.config({"sources": {"plan": SOURCES["plan"], "bench": SOURCES["rig"] | {"path": "bench/*.xml"}}})
    assert rig.standing("A", *OLD) == "unverified"
